version: 1
mode: placeholder
types: {EMAIL: 'off'}
