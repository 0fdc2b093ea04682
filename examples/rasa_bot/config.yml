# No neural network, so that the bot trains in seconds.
recipe: default.v1
assistant_id: anonymizer-example
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 2
    max_ngram: 4
  - name: LogisticRegressionClassifier
policies:
  - name: RulePolicy
    enable_fallback_prediction: false
