# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  n_examples: "8"
  n_unseen: "5"
  accuracy: "100%"
  accuracy_uncleaned: "60%"
  caught_before: "0%"
  caught_after: "100%"
claims:
  - "Without cleaning, the message in capitals matches nothing"
  - "Without cleaning, accuracy falls"
  - "Hindi examples help to catch Hindi spam"
  - "The English score does not suffer"
  - "The first detector knows no word of the Hindi messages"
outputs:
  - cell: "test"
    table:
      - ["text", "label", "guess"]
      - ["Verify your card for a loan", "spam", "spam"]
      - ["INSTANT CASHBACK! JOIN TODAY!", "spam", "spam"]
      - ["Double your money this week", "spam", "spam"]
      - ["Is the club open this evening?", "ham", "ham"]
      - ["Aunty made tea, come to the roof", "ham", "ham"]
