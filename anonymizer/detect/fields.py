"""What a slot, entity, key or column holds, going by its name."""

import re
from functools import cache, lru_cache

from anonymizer import records
from anonymizer.text import fold

# Names are folded and joined. These say what a field holds whatever stands before them.
_CLEAR = {
    records.PERSON: """firstname lastname givenname familyname middlename maidenname fullname surname
        forename realname legalname preferredname nickname fname lname patronymic vorname nachname
        familienname prenom nomdefamille apellido apellidos sobrenome cognome voornaam achternaam фамилия
        отчество фио soyad soyadı 姓名 氏名 名前 お名前 名字""",
    records.EMAIL: """email emails emailaddress emailaddr emailid mailaddress emailadresse mailadresse
        emailadres courriel correo correoelectronico adressemail eposta почта электроннаяпочта
        البريدالإلكتروني ईमेल 邮箱 电子邮件 メール メールアドレス baruapepe surel""",
    records.PHONE: """phone phones phonenumber phoneno phonenum telephone telephonenumber mobilenumber
        mobileno cellphone cellnumber contactnumber callbacknumber faxnumber msisdn whatsappnumber telefon
        telefonnummer handynummer rufnummer mobilnummer telefono telefone telefoon telefoonnummer celular
        cellulare telemovel telepon nomorhp nohp телефон номертелефона الهاتف رقمالهاتف फ़ोन मोबाइल 电话 手机
        手机号 電話 電話番号""",
    records.CREDIT_CARD: """creditcard creditcardnumber cardnumber cardno debitcard ccnumber ccnum
        kreditkarte kreditkartennummer kartennummer numerotarjeta numerocarte numerocartao номеркарты 卡号""",
    records.IBAN: "iban ibannumber ibancode",
    records.ID: """ssn socialsecuritynumber socialsecurity nationalid nationalidnumber
        nationalinsurancenumber passport passportnumber passportno taxid taxnumber idnumber accountnumber
        accountno accountid customerid customernumber clientid userid memberid membernumber membershipnumber
        patientid employeeid studentid policynumber casenumber claimnumber ordernumber orderid
        bookingreference bookingnumber trackingnumber confirmationnumber referencenumber driverslicense
        driverlicense drivinglicence licensenumber licencenumber licenseplate nhsnumber medicalrecordnumber
        routingnumber sortcode imei macaddress aadhaar codicefiscale kundennummer kontonummer ausweisnummer
        steuerid pasaporte passeport паспорт снилс tckimlikno 身份证 身份证号""",
    records.IP_ADDRESS: "ip ipaddress ipaddr ipv4 ipv6 remoteaddr remoteaddress forwardedfor",
    records.URL: "profileurl profilelink personalwebsite linkedin linkedinurl",
    records.USERNAME: """username screenname loginname gamertag benutzername nombreusuario nomutilisateur
        gebruikersnaam kullanıcıadı логин 用户名 ユーザー名""",
    records.ADDRESS: """streetaddress addressline streetname homeaddress postaladdress mailingaddress
        shippingaddress billingaddress deliveryaddress anschrift straße direccion domicilio endereço indirizzo
        адрес العنوان 地址 住所 alamat anwani""",
    records.POSTCODE: """postcode postalcode zipcode postleitzahl plz codigopostal codepostal codicepostale
        postakodu kodepos eircode почтовыйиндекс 邮编 郵便番号""",
    records.DATE_OF_BIRTH: """dob dateofbirth birthdate birthday geburtsdatum geburtstag fechanacimiento
        datenaissance datanascimento datanascita geboortedatum датарождения doğumtarihi تاريخالميلاد जन्मतिथि
        出生日期 生日 生年月日 tanggallahir""",
    records.PASSWORD: """password passwd passcode passphrase apikey apitoken accesstoken authtoken
        refreshtoken sessiontoken secretkey privatekey clientsecret accesskey cvv cvc otp securitycode
        verificationcode securityanswer passwort kennwort contraseña motdepasse senha wachtwoord пароль
        şifre كلمةالمرور पासवर्ड 密码 パスワード katasandi nenosiri""",
}
# These do so only alone or beside an owner: `guest_name` is a person's, `intent_name` is not.
_BARE = {
    records.PERSON: """name names displayname person per author recipient payee passenger patient cardholder
        nombre nombrecompleto nom nomcomplet nome nomecompleto naam имя isim adsoyad adısoyadı الاسم اسم नाम
        nama namalengkap jina""",
    records.EMAIL: "mail",
    records.PHONE: "tel mobile cell fax whatsapp landline handy movil portable simu",
    records.ID: "nino dni nie nif cpf curp bsn pesel nik mrn nric cedula инн",
    records.URL: "website homepage",
    records.USERNAME: "handle login nick instagram twitter telegram skype usuario pseudo",
    records.ADDRESS: "address addr street adresse adres calle rue rua straat morada улица पता",
    records.POSTCODE: "zip cep pincode",
    records.PASSWORD: "pin pwd secret authorization",
}
_OWNERS = """user customer client contact caller guest patient member person author sender recipient receiver
    passenger employee student applicant agent visitor owner holder cardholder payee beneficiary requester
    assignee doctor child parent spouse partner friend tenant donor volunteer lead from to my your emergency
    billing shipping delivery home work personal primary secondary new old current slot value cliente usuario
    kunde kunden contacto paciente клиента"""
_LINKS = frozenset(("de", "del", "da", "do", "di", "du", "d"))
# `has_email` and `confirm_phone` hold a yes or a no.
_FLAGS = frozenset(
    ("has", "is", "use", "ask", "utter", "action", "validate", "show", "wants", "needs", "num")
)
_WORD_BREAK = re.compile(r"[\s_\-./:\[\]()#]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LONGEST_NAME = 80


@cache
def _tables() -> tuple[dict[str, str], dict[str, str], frozenset[str]]:
    clear, bare = (
        {fold(name): label for label, names in table.items() for name in names.split()}
        for table in (_CLEAR, _BARE)
    )
    return clear, clear | bare, frozenset(map(fold, _OWNERS.split()))


@lru_cache(maxsize=4096)
def label_of_field(name: str) -> str | None:
    """The label for `first_name`, `customerEmail` or `Telefon`; None for `intent_name` or `email_sent`."""
    if len(name) > _LONGEST_NAME:
        return None
    clear, every, owners = _tables()
    words = [fold(word) for word in _WORD_BREAK.split(name)]
    words = [word if word in every else word.rstrip("0123456789") for word in words]
    words = [word for word in words if word and word not in _LINKS]
    if not words or words[0] in _FLAGS:
        return None
    if words[-2:] == ["user", "name"]:  # Unlike `username`, this is mostly what the user is called.
        return records.PERSON
    unowned = "".join(word for word in words if word not in owners)
    if label := every.get("".join(words)) or every.get(unowned):
        return label
    if unowned.endswith("name") and unowned[:-4] in owners and unowned != "username":
        return records.PERSON
    if words[-2:] == ["holder", "name"] or words[-2:] == ["account", "holder"]:
        return records.PERSON
    endings = ("".join(words[start:]) for start in range(1, len(words)))
    return next((clear[ending] for ending in endings if ending in clear), None)
