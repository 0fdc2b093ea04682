version: "3.1"
rules:
  - rule: ask who is there
    steps:
      - intent: greet
      - action: contact_form
      - active_loop: contact_form

  - rule: offer help once we know
    condition:
      - active_loop: contact_form
    steps:
      - action: contact_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_offer_help

  - rule: let a language model answer without seeing who asks
    steps:
      - intent: ask_for_help
      - action: action_anonymize_conversation
      - action: action_anonymize_message
      - action: action_draft_reply
      - action: action_restore_reply

  - rule: export the finished conversation
    steps:
      - intent: goodbye
      - action: utter_goodbye
      - action: action_export_conversation
