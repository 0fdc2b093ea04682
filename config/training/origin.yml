# The shipped origin model. docs/names.md has the command.
recurrent: {cell: lstm, width: 32, bidirectional: true, dropout: 0.05}
schedule: {rounds: 4, steps: 2600, learning_rate: 0.0025, keep: last, bfloat16: true}
buckets: 262144
rank: 48
hidden: 256
words: true
gram_dropout: 0.4
table_dropout: 0.05
balance: 0.8
batch_size: 1024
validation_share: 0.005
