# Showwork snapshot. Do not edit: `showwork build` writes it.
values:
  n_training: "20"
  n_validation: "10"
  n_words: "67"
  baseline_validation: "60%"
  alpha: "1"
  commonest: "ordinary"
  little_validation: "80%"
  lots_validation: "60%"
  chosen_validation: "100%"
  n_test: "10"
  test_accuracy: "80%"
  baseline_test: "60%"
  test_correct: "8"
  one_message: "10"
  false_alarms: "1"
  missed_spam: "1"
claims:
  - "No validation message is in training"
  - "The best setting beats both the least and the most smoothing"
  - "The chosen model beats the baseline in validation"
  - "The word train is in no spam that the model has met"
  - "Light smoothing lets the train tickets through"
  - "Heavy smoothing does no better than the baseline"
  - "Every test message is new"
  - "The model beats the baseline in the test"
  - "The test score is below the validation score"
  - "The birthday parcel is a false alarm"
  - "The model has met your and parcel only in spam"
  - "The model has never met the word birthday"
  - "The plea to Grandma is missed"
outputs:
  - text: |
      spam
  - cell: "validation"
    caption: "Each amount of smoothing, on the validation set"
    table:
      - ["alpha", "accuracy"]
      - ["0.01", "80%"]
      - ["1", "100%"]
      - ["100", "60%"]
  - cell: "test"
    caption: "Mistakes on the test set"
    table:
      - ["message", "truth", "verdict"]
      - ["Grandma, I lost my bag, will you send me money?", "spam", "ordinary"]
      - ["Your birthday parcel is here", "ordinary", "spam"]
  - text: |
      right: Collect your new phone now
      WRONG: Never tap a link to pay a fee
