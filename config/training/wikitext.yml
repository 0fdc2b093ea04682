# A language model that keeps WikiText-2's whole vocabulary. It wants a GPU.
recurrent: {cell: lstm, layers: 2, width: 256, dropout: 0.3}
schedule: {rounds: 20, steps: 1000, learning_rate: 0.003, weight_decay: 0.1}
batch_size: 64
window: 35
max_words: 40000
min_documents: 1
