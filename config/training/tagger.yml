# The shipped tagger; its model card gives the commands.
pretrained: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
recurrent: {cell: lstm, layers: 2, width: 80, bidirectional: true, dropout: 0.15}
schedule: {optimizer: muon, rounds: 24, steps: 1500, learning_rate: 0.0025, weight_decay: 0.05, patience: 24, keep: last, bfloat16: true}
word_hidden: 384
batch_tokens: 4096
templates: 0.3
corpora:
  multidogo*: {weight: 1.6, swap: 0.6}
  star*: {weight: 1.2, swap: 0.9}
  sgd*: {swap: 0.8}
  clinc150*: {swap: 0.7}
  restaurant8k*: {weight: 1.3, swap: 0.6}
  snips*: {swap: 0.7, weight: 0.7}
  hinglish*: {swap: 0.7}
  massive_en*: {weight: 1.5}
  massive_other*: {weight: 1.6, swap: 0.4}
  massive_it*: {weight: 0.5}
  massive_nl*: {weight: 0.5}
  massive_pl*: {weight: 0.5}
  massive_ko*: {weight: 0.6}
  massive_vi*: {weight: 0.5}
  massive_*: {weight: 1.1}
  wnut17*: {weight: 1.5, swap: 0.35}
  btc*: {weight: 1.5, swap: 0.35}
  uner_en*: {weight: 1.3, swap: 0.4}
  tr_wiki*: {weight: 0.4, swap: 0.3}
  ru_wiki*: {weight: 0.5, swap: 0.3}
  ubuntu_irc*: {weight: 0.5, partial: true}
  persuasion*: {weight: 0.4, partial: true}
  casino*: {weight: 0.3, partial: true}
  "*": {weight: 0.7, swap: 0.3}
