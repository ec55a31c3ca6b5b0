# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  n_junk: "4"
  n_friendly: "4"
  coins_in_junk: "2"
  coins_in_friendly: "0"
  first_answer: "spam"
  second_answer: "fine"
  third_answer: "spam"
  grandpa_junk: "3"
  grandpa_friendly: "1"
  message: "Tap to get a lucky cat"
  my_junk: "6"
  my_friendly: "2"
  my_answer: "spam"
claims:
  - "The word coins is a clue that a message is junk"
  - "The filter catches the trick"
  - "The filter lets the pancakes in"
  - "The filter is wrong about Grandpa's gift"
outputs:
  - text: |
      In junk: 2
      In friendly: 0
  - text: |
      Tap for lucky coins
        junk 8, friendly 1: spam
      Pancakes after school
        junk 0, friendly 4: fine
      Grandpa has a secret gift
        junk 3, friendly 1: spam
  - caption: "How each word voted"
    table:
      - ["word", "junk", "friendly"]
      - ["tap", "2", "0"]
      - ["to", "1", "1"]
      - ["get", "1", "0"]
      - ["a", "0", "0"]
      - ["lucky", "2", "0"]
      - ["cat", "0", "1"]
