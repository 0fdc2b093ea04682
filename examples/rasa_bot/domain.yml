version: "3.1"

intents: [greet, inform, ask_for_help, goodbye]
entities: [email]

slots:
  customer_name:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: contact_form, requested_slot: customer_name}]
  email:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: email}]
  anonymized_transcript: {type: any, mappings: [{type: custom}]}
  anonymized_message: {type: any, mappings: [{type: custom}]}
  anonymized_reply: {type: any, mappings: [{type: custom}]}

forms:
  contact_form:
    required_slots: [customer_name, email]

responses:
  utter_ask_customer_name: [{text: "Hello! Who am I speaking to?"}]
  utter_ask_email: [{text: "Thanks, {customer_name}. What is your email?"}]
  utter_offer_help: [{text: "I have noted {email}. How can I help?"}]
  utter_goodbye: [{text: "Goodbye!"}]

actions:
  - action_anonymize_conversation
  - action_anonymize_message
  - action_restore_reply
  - action_export_conversation
  - action_draft_reply
