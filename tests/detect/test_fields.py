import pytest

from anonymizer.detect.fields import label_of_field

NAMES = {
    "PERSON": ["name", "first_name", "guestName", "user_name", "Nachname", "PERSON", "Full Name", "Фамилия"],
    "EMAIL": ["customerEmail", "E-Mail", "email_address", "reporter_email", "correo electrónico"],
    "PHONE": ["Telefon", "phone-number", "mobile", "contact.phone2", "numero_de_telefono", "电话"],
    "ADDRESS": ["address_line_1", "billing_address", "Straße"],
    "IP_ADDRESS": ["ip_address", "clientIP", "X-Forwarded-For"],
    "DATE_OF_BIRTH": ["DOB", "date_of_birth", "fecha_de_nacimiento"],
    "ID": ["ssn", "account_number", "passportNo"],
    "USERNAME": ["username", "screen_name"],
    "PASSWORD": ["password", "api_key", "pin"],
    None: ["intent_name", "file_name", "email_verified", "has_email", "id", "city", "date", "", "_" * 500],
}


@pytest.mark.parametrize(("name", "label"), [(name, label) for label in NAMES for name in NAMES[label]])
def test_a_name_gives_its_label(name, label):
    assert label_of_field(name) == label
