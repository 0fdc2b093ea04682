"""Words that announce a value, and words that surround one. A final `*` allows any ending."""

from anonymizer.notation.plain import word_set
from anonymizer.records import (
    ADDRESS,
    CREDIT_CARD,
    DATE_OF_BIRTH,
    EMAIL,
    IBAN,
    ID,
    IP_ADDRESS,
    PASSWORD,
    PHONE,
    POSTCODE,
    USERNAME,
)

# Kinds of cue that are not labels.
NUMBER = "number"  # Says that a number follows, but not of what.
RECORD = "record"  # A thing that has a number, such as an order.
IMPERSONAL = "impersonal"  # A thing whose number identifies nobody, such as a flight.
CALL = "call"
PIN = "pin"
TOKEN = "token"
SEED = "seed"  # The words that restore a wallet.
PLATFORM = "platform"
HOME = "home"
TOWN = "town"  # Says that a town follows, and so no street.
DELIVERY = "delivery"
DOT = "dot"
#: The cues that say where someone lives, and those that say where someone is.
LIVED_AT = (ADDRESS, HOME)
PLACED = (*LIVED_AT, DELIVERY)

CUES = {
    EMAIL: """email*, e mail*, mail, mail address, email address, e mail address, email id, mail id,
        write to, reach me, contact me, apple id, upi, upi id, paypal, correo, direccion de correo,
        courriel, adresse mail, adresse e mail, adresse email, e mail adresse, mailadres*, e mailadres,
        endereço de e mail, indirizzo email, posta elettronica, почт*, имейл, емейл, e posta*, eposta*,
        e posta adres*, بريد*, ايميل*, ईमेल, surel, alamat email, barua pepe, 邮箱, 郵箱, 邮件, メール,
        メールアドレス, 이메일""",
    PHONE: """phone, telephone, tel, ph, mob, mobile, cell, cellphone, landline, fax, whatsapp*,
        contact number, contact no, callback, telefon*, telefoon*, tlf, tfno, movil, celular, cel, portable,
        handy, handynummer, rufnummer, mobilnummer, festnetz*, telemovel, fone, cellulare, mobiel*,
        телефон*, тел, мобильн*, ватсап*, cep numara*, هاتف*, جوال*, موبايل*, تلفون*, واتساب, फोन, फ़ोन,
        मोबाइल, telepon, telp, hp, no wa, nomor wa, ponsel, simu, mpesa, m pesa, 电话, 電話, 手机, 手機,
        联系方式, 携帯, 전화, 휴대폰, 핸드폰, 연락처""",
    CALL: """call, ring, text, sms, dial, reach, contact, llam*, appel*, joindre, anruf*, ruf, erreich*,
        ligue, liga, ligar, chiam*, bel, звон*, позвон*, перезвон*, arayın, اتصل*, कॉल, hubungi, nipigie,
        piga, 打给, 联系, 連絡""",
    CREDIT_CARD: """card, cards, cc, visa, mastercard, amex, maestro, tarjeta, carte, karte, kreditkarte*,
        kartennummer, cartão, carta, kaart*, creditcard*, карта, карты, карту, карте, картой, kart, kartı*,
        بطاق*, कार्ड, kartu, kadi, 卡号, 卡號, 银行卡, 信用卡, 尾号, カード, 카드""",
    IBAN: "iban*, ايبان",
    ID: """id, ssn, social security, my social, national insurance, ni number, nino, nhs, meter number,
        passport, licence, license, identity, identification, id card, green card, sin number, my sin, itin,
        my ein, utr, tfn, pps, ppsn, nric, hkid, cnic, mrn, medicare, medicaid, aadhaar, aadhar, adhar,
        pan card, pan number, pan no, my pan, sort code, routing, bsb, imei, my vin, license plate,
        licence plate, number plate, a number is, alien number, tax code, pnr, record locator, dni, nif,
        curp, mi rfc, library card, health card, insurance card, cuit, cuil, clabe, cedula, pasaporte,
        seguridad social, seguro social, matricula, passeport, securite sociale, secu, carte vitale,
        carte d identite, numero fiscal, permis de conduire, ausweis*, personalausweis*, reisepass*,
        steuer id, kennzeichen, aktenzeichen, führerschein*, cpf, cnpj, rg, cnh, passaporte, contribuinte,
        codice fiscale, passaporto, carta d identita, tessera sanitaria, partita iva, patente, targa, bsn,
        paspoort*, rijbewijs*, kenteken, pesel, паспорт*, снилс, инн, полис*, удостоверени*, tc, tckn,
        kimlik*, pasaport*, plaka*, هوية, هويتي, جواز*, قومي, وطني, اقامة, اقامتي, आधार, पैन, पासपोर्ट, आईडी,
        nik, ktp, npwp, bpjs, paspor, kitambulisho, pasipoti, nida, bvn, 身份证, 身分證, 身份證, 护照, 護照,
        社保, 证件, 驾照, 车牌, 学号, 工号, 单号, 單號, マイナンバー, パスポート, 免許, 保険証, 旅券,
        주민등록, 여권, my reg, car reg, vehicle reg, placa, placas, immatriculation, госномер*,
        plat nomor, your social""",
    RECORD: """account, acct, acc, a c, order, case, claim, policy, member, membership, customer, client,
        patient, employee, staff, student, badge, booking, reservation, confirmation, tracking, ticket,
        application, invoice, contract, subscriber, insurance, tax, taxpayer, registration, loyalty, flyer,
        permit, record, file number, benefit, serial, loan, tenancy, voter, parcel, transaction,
        receipt, complaint, roll, nin, tin, vin, plate, rut, rib, nie, code is, code was, my code,
        codigo es, code est, code lautet, cuenta, pedido, expediente, poliza, cliente, reserva, socio,
        afiliado, compte, commande, dossier, contrat, allocataire, adherent, konto, bestellung, conta,
        protocolo, processo, utente, conto, ordine, pratica, rekening, bestelling, счет*, заказ*, договор*,
        заявк*, hesap, hesab*, sipariş*, müşteri, dosya, حساب*, طلب*, ملف*, खाता, खाते, अकाउंट, ऑर्डर, khata,
        pesanan, pelanggan, akun, akaunti, oda, 账号, 账户, 帳號, 帳戶, 订单, 訂單, 会员, 口座, 注文, 会員,
        予約, お客様, 계좌, 주문, rek, norek, ac no, acnt, rx, prescription, accounts, orders, invoices,
        bookings, reservations, policies""",
    NUMBER: """number, numbers, num, nr, nbr, ref, reference, numero, nro, referencia, nummer, номер*,
        numara*, رقم*, नंबर, नम्बर, संख्या, nomor*, nomer, namba, nambari, 号码, 號碼, 编号, 番号, 번호""",
    IMPERSONAL: """version, build, release, error, errno, status, flight, train, bus, route, room, page,
        port, model, sku, isbn, ean, upc, barcode, product, item, part, batch, lot, timestamp, epoch,
        commit, hash, bug, issue, pid, process, message, request, trace, job, firmware, kernel, driver,
        price, cost, costs, total, amount, balance, budget, population, salary, income, quantity, qty, iso,
        rfc, area, exit, country, promo, coupon, discount, emergency number, vuelo, vol, flug, flugnummer,
        fehlernummer, versionsnummer, artikelnummer, zimmernummer, modellnummer, versão, versione, versie,
        sürüm*, верси*, ошибк*, рейс*, 版本, 航班, バージョン""",
    IP_ADDRESS: """ip, ip address, ipv4, ipv6, direccion ip, adresse ip, ip adres*, ip адрес*, ip地址,
        ipアドレス""",
    USERNAME: """username, user name, user id, userid, handle, login, login name, log in name, screen name,
        nick, gamertag, gamer tag, user, logged in as, name do you use, signed in as, account name, usuario,
        pseudo, identifiant, utilisateur, benutzername, nutzername, nome utente, gebruikersnaam, логин*,
        ник, никнейм, пользовател*, kullanıcı ad*, مستخدم, يوزر*, यूजरनेम, यूज़रनेम, nama pengguna,
        jina la mtumiaji, line id, 用户名, 用戶名, 微信号, ユーザー名, ユーザーid, 아이디""",
    PLATFORM: """instagram, insta, ig, twitter, tiktok, snapchat, snap, telegram, discord, skype, facebook,
        fb, github, gitlab, reddit, twitch, venmo, cashapp, cash app, wechat, linkedin, steam, psn, xbox,
        roblox, kakao*, инстаграм*, инста, инсте, телеграм*, телеге, انستغرام, انستقرام, سناب*, تويتر,
        इंस्टाग्राम, 微信, 抖音, 微博, インスタ, ツイッター""",
    ADDRESS: """address, addr, direccion, domicilio, adresse, anschrift, lieferadresse, endereço, morada,
        indirizzo, adres*, адрес*, عنوان*, पता, alamat*, anwani, what street, which street, 地址, 住址,
        住所, 주소""",
    HOME: """live at, lives at, living at, live on, lives on, living on, where do you live, where i live,
        where we live, where should we, where shall we, where should it, reside at, located at, located on,
        resides at, moved to, staying at, vivo en, vive en, vivimos en, donde vive*, habite*, wohne*, wohnt,
        moro na, moro no, moro em, onde mora, abito in, abito a, dove abit*, woon*, живу, проживаю, живете,
        oturuyor*, اسكن, تسكن, रहता, रहती, रहते, tinggal di, ninaishi, naishi, unaishi, 住在, 家在, 住んで""",
    TOWN: "live in, lives in, living in",
    DELIVERY: """deliver*, ship, shipped, shipping, send, sent, post it, pick me up, pick up, pickup, drop,
        come to, located, i m at, i am at, im at, house, home, envi*, entreg*, livr*, liefer*, consegn*,
        bezorg*, достав*, kirim*""",
    POSTCODE: """postcode, post code, postal code, zip, zip code, zipcode, pincode, eircode, codigo postal,
        cp, code postal, plz, postleitzahl, cep, codice postale, cap, kod pocztowy, индекс, posta kodu*,
        رمز البريدي, पिन कोड, पिनकोड, kode pos, msimbo wa posta, 邮编, 邮政编码, 郵遞區號, 郵便番号, 〒,
        우편번호""",
    DATE_OF_BIRTH: """birth, date of birth, dob, d o b, birthdate, birthday, bday, b day, born, nacimiento,
        naci, nacio, nacido, nacida, naciste, cumpleaños, naissance, ne le, nee le, vous ne, vous nee,
        anniversaire, geburtsdatum, geburtstag, geboren, geb, nascimento, nasci, nasceu, nascido, nascida,
        aniversario, nascita, nato, nata, compleanno, geboortedatum, verjaardag, urodz*, рождени*, родил*,
        г р, д р, doğum*, doğdu*, ميلاد*, ولدت, مواليد, ولادة, जन्म*, janm*, janam*, lahir, ulang tahun,
        kuzaliwa, nilizaliwa, alizaliwa, ulizaliwa, 出生, 生日, 生于, 生於, 生年月日, 誕生日, 生まれ,
        생년월일, 생일""",
    PASSWORD: """password, passwords, passwd, pwd, pw, pass word, my pass, pass is, passphrase, pass phrase,
        memorable word, secret word, security answer, security question, secret answer, safe word, wifi key,
        contraseña, clave, mot de passe, mdp, passwort, kennwort, senha, palavra passe, wachtwoord, hasło,
        пароль, пароля, паролем, şifre*, parola*, كلمة المرور, كلمة السر, كلمة مرور*, باسورد, पासवर्ड,
        kata sandi*, sandi, passwordnya, nenosiri, nywila, 密码, 密碼, パスワード, 비밀번호, 비번,
        кодовое слово""",
    PIN: """pin, passcode, pass code, cvv, cvv2, cvc, csc, otp, 2fa, mfa, security code, verification code,
        access code, door code, wifi code, gate code, entry code, alarm code, login code, one time code,
        sms code, digit code, backup code*, recovery code*, auth code, authentication code, code you sent,
        code we sent, code i got, code i received, on the back, nip, codigo de seguridad,
        codigo de verificacion, code secret, code de securite, code de verification, code confidentiel,
        cryptogramme, digicode, geheimzahl, sicherheitscode, bestätigungscode, prüfziffer, prüfnummer,
        codigo de segurança, codigo de verificação, codice di sicurezza, codice di verifica,
        beveiligingscode, verificatiecode, пин, код подтверждения, код из смс, doğrulama kodu*,
        güvenlik kodu*, رمز التحقق, رقم السري, رمز السري, पिन, ओटीपी, kode verifikasi, namba ya siri,
        nambari ya siri, 验证码, 驗證碼, 安全码, 暗証番号, 認証コード, 確認コード, セキュリティコード,
        인증번호, домофон*""",
    SEED: """seed phrase*, seedphrase*, seed words, my seed, recovery phrase*, recovery words, secret phrase,
        backup phrase, mnemonic, 12 words, 24 words, frase semilla, frase de recuperacion,
        frase de recuperação, phrase de recuperation, wiederherstellungsphrase, сид фраз*, 助记词, 助記詞,
        シードフレーズ, リカバリーフレーズ""",
    TOKEN: """token, key, apikey, secret, bearer, authorization, credentials, cookie, sessionid, llave, cle,
        jeton, schlüssel, chave, chiave, sleutel, токен, ключ, anahtar*, مفتاح, 密钥, 令牌, トークン,
        キー""",
    DOT: """dot, period, at gmail, at yahoo, at hotmail, at outlook, at icloud, punto, arroba, arobase,
        point, punkt, ponto, chiocciola, punt, apenstaartje, точка, собака, nokta, نقطة, دوت, डॉट, titik,
        nukta, kropka, 艾特, ドット, アットマーク""",
}

#: Kinds whose words also end compounds, as in Kundennummer.
COMPOUND_ENDINGS = {"nummer": ID, "passwort": PASSWORD, "wachtwoord": PASSWORD}

#: Words that tie a cue to its value: "is" in "my pin is 1234".
COPULAS = word_set(
    """is s was are be its it as to es era seria est c etait ist lautet war é eh foi это равен هو هي है hai
    adalah yaitu ni"""
)
FILLERS = COPULAS | word_set(
    """no n nr num number numbers id code my the a an our your his her their new old current correct full
    that this here me us on at of should would will i think just now still actually please ok okay yes yeah
    sure oh um uh so last first four 4 digits digit ending ends end ended in with under reads like mi mis el
    la de del al termina terminada en mon ma le du au mein meine meiner der die das unter am meu minha o do
    da em mio mia il di mijn het op мой моя мои на по номер серия benim im um ım من في मेरा मेरी का की mera
    meri ka ki saya ku nya yang yangu langu ya la wa lako yako"""
)
#: After a record, these lead to a time or an amount: "booking at 1930".
PREPOSITIONS = word_set("at on to of in with under am a al en em на в")
#: Words that end a street's name or rule out a handle or a mailbox.
FUNCTION_WORDS = word_set(
    """a an the and or but so if then than to of in on at by for from with without into onto about after
    before since until near off out up down over is are was were be been am pm i im you he she it its we
    they me us him her them my your his our their this that these those there here not no yes do does did
    have has had can could will would should may please thanks thank when where what which who how why
    because more less other another same each every any some all per today tomorrow tonight yesterday now
    again instead too also just only still y e pero para por con sin que desde hasta es esta son hay gracias
    et mais pour avec dans sur est je il merci svp und oder aber für mit ist bitte danke ich mas com em não
    obrigado obrigada ma che per è grazie en maar voor met и но а в на с для это спасибо пожалуйста ve ama
    için ile و في من الى और में पर से है dan tapi untuk yang ke di na kwa par aur tak baje ki ko se naar"""
)
UNITS = word_set(
    """usd eur gbp inr cad aud chf jpy rmb brl mxn kes ngn idr rs dollar dollars bucks euro euros pound
    pounds quid rupees rupee rupiah yen yuan pesos reais naira shillings francs lira tl cents percent руб
    рублей рубля рубль тысяч ريال درهم جنيه دينار دولار रुपये रुपए k kg g mg lb lbs oz km cm mm ml mi mile
    miles meters metres feet ft litres liters kwh mph kb mb gb tb byte bytes bit bits hz mhz ghz rpm px ms
    sec secs second seconds min mins minute minutes h hr hrs hour hours day days night nights week weeks
    month months year years yrs am pm oclock people persons guests adults kids children times items units
    pieces pcs points views users rows records steps tokens words characters digits letters bedroom bed star
    stars million billion thousand minutos horas dias semanas meses años anos personas pessoas veces vezes
    heures jours semaines mois ans personnes fois uhr minuten stunden tage tagen wochen monate jahre jahren
    personen mal stück minuti ore giorni anni persone volte uur dagen jaar минут часов часа дней дня лет
    года человек раз штук dakika saat gün yıl kişi adet menit jam hari tahun orang siku miaka watu"""
)
