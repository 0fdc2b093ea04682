# Rasa endpoints with an anonymized event stream. See docs/rasa.md.
# Both Rasa and the action server need CHAT_ANONYMIZER_KEY in their environment.

action_endpoint:
  url: http://127.0.0.1:5055/webhook

event_broker:
  type: anonymizer.rasa.broker.AnonymizingBroker
  # Any broker of Rasa's, written as it would be without the wrapper: file, sql, pika, kafka or a class.
  broker:
    type: file
    path: events.jsonl

# The tracker store keeps the real values, which the bot needs. Clean a copy with `chat-anonymizer run`.
tracker_store:
  type: SQL
  dialect: sqlite
  db: tracker.db
