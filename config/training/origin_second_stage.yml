# Fine-tunes the first stage with class sizes nearer their true ones, so that large countries win close calls.
schedule: {rounds: 5, steps: 600, learning_rate: 0.003, patience: 5, seed: 1, bfloat16: true}
gram_dropout: 0.2
balance: 0.78
batch_size: 1024
validation_share: 0.01
