# The shipped origin model. docs/names.md has the command.
recurrent: {cell: lstm, width: 64, bidirectional: true, dropout: 0.1}
schedule: {rounds: 12, steps: 600, learning_rate: 0.005, patience: 12, bfloat16: true}
buckets: 393216
rank: 48
hidden: 256
gram_dropout: 0.25
balance: 0.78
batch_size: 1024
validation_share: 0.01
