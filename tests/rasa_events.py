"""Rasa events, as the tests of the live adapters build them."""


def user(text, entities=(), **fields):
    parse_data = {"text": text, "intent": {"name": "inform"}, "entities": list(entities)}
    return {"event": "user", "text": text, "parse_data": parse_data, **fields}


def bot(text, **fields):
    return {"event": "bot", "text": text, **fields}


def slot(name, value):
    return {"event": "slot", "name": name, "value": value}


def action(name="action_listen"):
    return {"event": "action", "name": name}


def tracker_state(events, sender_id="+12025550143", **slots):
    users = [event for event in events if event["event"] == "user"]
    return {
        "sender_id": sender_id,
        "events": events,
        "slots": {event["name"]: event["value"] for event in events if event["event"] == "slot"} | slots,
        "latest_message": users[-1]["parse_data"] if users else {},
    }


SIGN_UP = [
    action(),
    user("my name is Amara Okonjo"),
    slot("name", "Amara Okonjo"),
    action("utter_ask_email"),
    bot("Thanks, Amara. What is your email?"),
    action(),
    user("it is amara.okonjo@example.com"),
]
