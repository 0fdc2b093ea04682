"""Chinese, Japanese, Korean and Thai addresses, from the street down to the room."""

_HAN = r"(?:(?![市区區县縣省都府在是到住址往至的于])[\u4e00-\u9fffヶケノ])"
_COUNT = r"[\d一二三四五六七八九十百]{1,5}"
_BLOCK = rf"(?:(?:{_COUNT}|[a-z])(?:号楼|单元|[座栋幢楼樓层]))"
_CHINESE = (
    rf"{_HAN}{{2,6}}(?:路|街|大道|巷|胡同)(?:{_COUNT}[段巷弄]){{0,3}} ?{_COUNT}[号號]院?"
    rf"(?:(?:[a-z]|{_HAN}|(?<=小)区){{0,12}}?(?:{_BLOCK}{{1,3}}(?:{_COUNT}室|\d{{3,4}})?|{_COUNT}室))?"
    rf"|{_HAN}{{2,6}}(?:(?<=小)区)?(?:{_COUNT}(?:号楼|单元|[栋幢])){{1,2}}(?:{_COUNT}室?)?"
)
# Buildings have foreign names, or end as these do.
_BUILDING = r"[a-zァ-ー\u4e00-\u9fff]{0,10}(?:[ァ-ー]{2}|[荘館寮])[a-zァ-ー\u4e00-\u9fff]{0,8}"
_JAPANESE = (
    rf"(?:{_HAN}{{1,6}}{_COUNT}丁目(?:{_COUNT}(?:番地?|号|[-ー])?){{0,3}}"
    rf"|(?<=[区市郡]){_HAN}{{1,6}} ?\d{{1,4}}(?:(?:[-ー]\d{{1,4}}){{1,3}}|番地\d*))"
    rf"(?: ?(?:{_BUILDING} ?\d{{1,4}}(?:号室?|階|f\b|(?![\d\u4e00-\u9fff]))|\d{{1,4}}号室))?"
)
_KOREAN = (
    r"(?<=[구시군] )[가-힣\d]{2,10}[로길] ?\d{1,4}(?:번?길 ?\d{1,4})?(?:-\d+)?"
    r"(?:,?(?: [가-힣]{2,12})?(?: ?\d{1,4}[동층호]){1,3})?"
)
_THAI = (
    r"(?<![\d/])\d{1,4}(?:/\d{1,4})?"
    r"(?: ?(?:(?:หมู่(?:ที่)?|ม\.) ?\d\d?|(?:หมู่บ้าน|ซอย|ถนน|[ซถ]\.) ?(?:[ก-๎]{2,30}(?: ?\d{1,3}(?!\d))?|\d{1,3})))+"
)
EAST_ASIAN = f"{_CHINESE}|{_JAPANESE}|{_KOREAN}|{_THAI}"
#: A quick test, which every such address passes.
EAST_ASIAN_SIGN = r"[号號丁番栋幢]|单元|[로길] ?\d|\d[-ー]\d|\d ?[หซถม]"
