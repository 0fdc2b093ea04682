# The shipped generator. docs/names.md has the command.
recurrent: {cell: lstm, width: 352}
schedule: {optimizer: muon, rounds: 8, steps: 3000, learning_rate: 0.003, weight_decay: 0.02, keep: last, patience: 12,
  bfloat16: true}
batch_size: 768
validation_share: 0.005
