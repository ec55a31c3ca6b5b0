# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  n_digits: "1,797"
  n_pixels: "64"
  n_classes: "10"
  n_features: "10"
  constant_feature: "height"
  acc_1cond: "2.9%"
  acc_2cond: "14.4%"
  acc_3cond: "21.6%"
  acc_4cond: "23.4%"
  acc_5cond: "24.2%"
  best_rule_acc: "24.2%"
  guessing: "10%"
  no_rule_fires: "21%"
  exactly_one_rule: "36%"
  rules_contradict: "43%"
  best_feature_1v7: "lower ink"
  overlap_1v7: "81%"
  overlap_2v4: "7%"
claims:
  - "Exactly one feature is the same for every image"
  - "One condition is worse than guessing"
  - "Each further condition helps less than the one before"
  - "The best rules beat guessing, but fail on most images"
  - "Most images get no single answer"
  - "2 and 4 overlap less than 1 and 7"
figures:
  ten-digits:
    caption: "Handwriting, at {{n_pixels}} pixels a digit."
    alt: "The digits 0 to 9, each in coarse grey squares."
  scores:
    caption: "Longer rules help, but less each time."
    alt: "A line rises from {{acc_1cond}} and flattens at {{acc_5cond}}, far below the top of the chart."
  overlap:
    caption: "Ones and sevens, on the feature where they overlap least."
    alt: "Two histograms with different peaks, whose ranges largely coincide."
