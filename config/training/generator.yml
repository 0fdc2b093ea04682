# The shipped generator. docs/names.md has the command.
recurrent: {cell: lstm, width: 384}
schedule: {rounds: 12, steps: 1000, learning_rate: 0.006, weight_decay: 0.03, patience: 12, bfloat16: true}
batch_size: 384
validation_share: 0.01
