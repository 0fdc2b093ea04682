version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - hello there
      - good morning
  - intent: inform
    examples: |
      - Noor Haddad
      - Tomasz Wieczorek
      - it is [noor@example.com](email)
      - my email is [t.wieczorek@example.org](email)
  - intent: ask_for_help
    examples: |
      - where is my order
      - my order has not arrived
      - I need help with my order
      - can you help, my order is late
  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - thanks, bye
      - bye for now
  - regex: email
    examples: |
      - [\w.+-]+@[\w-]+(?:\.[\w-]+)+
