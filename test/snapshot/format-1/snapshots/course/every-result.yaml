# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  peak: "94.2%"
  "peak:.2f": "0.94"
  town: "Köln \"am\" Rhein"
  "true": "9007199254740993"
  seconds: "<volatile>"
claims:
  - "The peak is high"
outputs:
  - cell: "train"
    text: |
      round 1: 61%
        round 2: 78%
  - cell: "train"
    caption: "Marks"
    table:
      - ["name", "mark"]
      - ["आशा", "12"]
      - ["a | b", ""]
  - cell: "train"
    text:
      - "bell \u0007"
      - ""
      - ""
      - ""
  - error: "TypeError: No rules"
figures:
  timing:
    alt: "<volatile>"
  shapes:
    caption: "A peak of {{peak}}."
    alt: "Shapes."
