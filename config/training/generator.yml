# The shipped generator. docs/names.md has the command.
recurrent: {cell: lstm, width: 384}
schedule: {rounds: 12, steps: 3500, learning_rate: 0.005, weight_decay: 0.02, patience: 12, bfloat16: true}
batch_size: 384
validation_share: 0.01
