# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  n_junk: "4"
  n_friendly: "4"
  coins_in_junk: "2"
  coins_in_friendly: "0"
  third_answer: "spam"
claims:
  - "The word coins is more common in junk"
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
