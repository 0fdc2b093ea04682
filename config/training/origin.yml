# The shipped origin model, first stage. docs/names.md has the commands.
recurrent: {cell: lstm, width: 64, bidirectional: true, dropout: 0.1}
schedule: {rounds: 18, steps: 600, learning_rate: 0.005, patience: 18, bfloat16: true}
buckets: 262144
rank: 48
hidden: 256
gram_dropout: 0.3
balance: 0.65
batch_size: 1024
validation_share: 0.01
