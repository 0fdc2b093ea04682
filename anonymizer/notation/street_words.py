"""The words of street addresses. Detection anchors on them, and a surrogate keeps them."""

from anonymizer.notation.plain import word_set

#: Words that follow a street's name, as in "48 Mill Lane".
SUFFIXES = word_set(
    """street st road rd avenue ave av lane ln boulevard blvd terrace crescent cres parkway pkwy highway hwy
    mews marg nagar colony"""
)
#: The same, but ordinary words as well.
WEAK_SUFFIXES = word_set(
    """drive dr way court ct place pl close square sq circle cir trail trl gardens garden grove hill park
    row walk green rise view loop plaza alley parade quay wharf heights ridge crossing cove pike turnpike
    path gate vale estate meadow meadows fields point run bend commons broadway expressway freeway circuit
    esplanade apartments towers mansions cottages cottage house common rapids lock zila ganj chowk enclave
    layout yard wynd brae bank croft chase hollow creek springs spring falls vista valley summit trace
    landing harbor harbour knoll glen manor mills mill mount pass pines prairie ranch river shore shores
    spur stream track tunnel underpass viaduct village villas haven isle island lake lakes lodge oval
    orchard passage port junction forest fork ford flats field ferry extension dale crest corner corners
    cliff club canyon bypass brook bridge branch bluff causeway courts drives estates greens groves hills
    lanes parks roads squares streets ways crossroad motorway overpass skyway throughway trafficway society
    vihar"""
)
#: Words that come before a street's name, by the Faker locale whose names suit it.
PREFIXES = {
    "es_ES": word_set(
        """calle avenida avda paseo carrer calzada pasaje callejón jirón glorieta rambla cañada
        cuesta pasadizo urbanización andador cerrada privada"""
    ),
    "fr_FR": word_set("rue avenue boulevard bd impasse chemin allée quai ruelle"),
    "pt_BR": word_set("rua travessa alameda praça estrada rodovia ladeira viela beco quadra"),
    "it_IT": word_set("viale piazza piazzale vicolo contrada borgo"),
    "pl_PL": word_set("ul ulica aleja plac osiedle"),
    "ro_RO": word_set("bulevardul aleea soseaua intrarea drumul"),
    "cs_CZ": word_set("náměstí"),
    "el_GR": word_set("οδός οδό λεωφόρος λεωφόρο"),
    "ru_RU": word_set("ул улица улице улицу проспект проспекте пр-т переулок пер бульвар шоссе набережная"),
    "uk_UA": word_set("вул вулиця вулиці провулок пров просп"),
    "he_IL": word_set("רחוב ברחוב לרחוב שדרות בשדרות"),
    "fa_IR": word_set("خیابان کوچه بلوار"),
    "id_ID": word_set("jl jln"),
    "sw": word_set("barabara mtaa"),
    "ar_AA": word_set("شارع طريق"),
}
WEAK_PREFIXES = {
    "es_ES": word_set("av plaza camino carrera ronda c/ vial acceso pasada circuito prolongación"),
    "fr_FR": word_set("place route cours passage"),
    "it_IT": word_set("via corso largo strada rotonda canale incrocio stretto"),
    "pt_BR": word_set("r fazenda conjunto sítio residencial condomínio"),
    "pl_PL": word_set("al pl os"),
    "ru_RU": word_set("пр наб ш бул аллея"),
    "id_ID": word_set("jalan gang gg lorong persiaran"),
    "ro_RO": word_set("str calea"),
    "vi_VN": word_set("đường phố ngõ hẻm"),
}
#: Endings of one-word names, or words between name and number: "Lindenweg 4", "Berliner Straße 4".
ENDINGS = {
    "de_DE": word_set("straße strasse str weg gasse allee damm ufer platz chaussee ring"),
    "nl_NL": word_set("straat laan plein gracht kade singel dijk dreef steeg boulevard hof pad baan"),
    "sv_SE": word_set("gatan vägen gränd stigen torget"),
    "da_DK": word_set("allé vej gade veien vegen gaten gata stræde vænget stræti braut vegur"),
    "fi_FI": word_set("katu kuja tie polku"),
    "hu_HU": word_set("utca út tér körút köz útja rakpart"),
    "sl_SI": word_set("ulica cesta"),
    "lv_LV": word_set("iela"),
    "tr_TR": word_set("caddesi cad cd sokak sokağı sok sk bulvarı mahallesi mah"),
    "ru_RU": word_set("улица улице проспект переулок бульвар шоссе набережная"),
    "hi_IN": word_set("मार्ग रोड नगर कॉलोनी सोसायटी रस्ता রোড সড়ক தெரு வீதி சாலை நகர் వీధి రోడ్ నగర్ روڈ"),
}
UNIT_WORDS = word_set(
    """studio level edif edificio interior appartamento piano ap bl sc к apt apartment flat unit suite ste
    floor fl room building bldg block plot house piso depto dpto puerta appartement appt bât bâtiment étage
    wohnung whg lgh apto apartamento bloco casa interno int scala кв квартира корп корпус стр daire kat d rt
    rw makan gali подъезд этаж blok شقة عمارة مبنى मकान फ्लैट गली blk lot byt stan lok
    стан вх ет ап پلاک واحد طبقه مکان گلی فلیٹ דירה קומה বাড়ি বাসা ফ্ল্যাট घर फ्लॅट गल्ली ఫ్లాట్ бл fszt"""
)
NUMBER_WORDS = word_set("no nr n num número numero nomor д дом буд br бр رقم نمبر नंबर नं क्र নং எண் నం")
PARTICLES = word_set(
    "de del la las los el le les du des l d da do dos das di della delle dei degli dello van ya wa"
)
COMPASS = word_set("n s e w ne nw se sw north south east west")

ALL_ENDINGS = frozenset().union(*ENDINGS.values())
_ALWAYS_APART = word_set("út tér köz allé").union(ENDINGS["tr_TR"], ENDINGS["ru_RU"], ENDINGS["hi_IN"])
#: The endings that join the name, longest first.
JOINED_ENDINGS = tuple(sorted(ALL_ENDINGS - _ALWAYS_APART, key=lambda ending: (-len(ending), ending)))
#: The words that a house or box number can follow.
BEFORE_NUMBERS = ALL_ENDINGS.union(
    *PREFIXES.values(), *WEAK_PREFIXES.values(), word_set("c пр box postfach postbus apartado")
)
#: Every address with a house number has one of these words or a joined ending.
ANCHORS = BEFORE_NUMBERS | SUFFIXES | WEAK_SUFFIXES
