package langcode

// These are slices and not maps, which would be built at every start.

// bibliographic holds the codes of ISO 639-2/B that differ from those of ISO 639-3.
var bibliographic = [][2]string{
	{"alb", "sq"}, {"arm", "hy"}, {"baq", "eu"}, {"bur", "my"}, {"chi", "zh"}, {"cze", "cs"}, {"dut", "nl"},
	{"fre", "fr"}, {"geo", "ka"}, {"ger", "de"}, {"gre", "el"}, {"ice", "is"}, {"mac", "mk"}, {"mao", "mi"},
	{"may", "ms"}, {"per", "fa"}, {"rum", "ro"}, {"slo", "sk"}, {"tib", "bo"}, {"wel", "cy"},
}

// floresChoices holds the member of each macrolanguage that FLORES-200 names in its place.
var floresChoices = [][2]string{
	{"ar", "arb"}, {"ay", "ayr"}, {"az", "azj"}, {"din", "dik"}, {"fa", "pes"}, {"ff", "fuv"}, {"ku", "kmr"},
	{"lv", "lvs"}, {"mg", "plt"}, {"mn", "khk"}, {"ms", "zsm"}, {"ne", "npi"}, {"om", "gaz"}, {"or", "ory"},
	{"ps", "pbt"}, {"qu", "quy"}, {"sq", "als"}, {"sw", "swh"}, {"uz", "uzn"}, {"yi", "ydd"},
}

// synonyms holds what locales and other detectors call some languages, where the
// registry does not say so.
var synonyms = [][2]string{{"no", "nb"}, {"fil", "tl"}, {"prs", "fa"}, {"kv", "kpv"}, {"kok", "gom"}}

// spellings holds the locale modifiers that imply a script without naming it.
var spellings = [][2]string{{"iqtelif", "Latn"}, {"ijekavianlatin", "Latn"}, {"ijekavian", "Cyrl"}}

// scripts holds ISO 15924 codes with Unicode's names. The first code for a name is the usual one.
var scripts = [][2]string{
	{"Adlm", "Adlam"}, {"Arab", "Arabic"}, {"Aran", "Arabic"}, {"Armn", "Armenian"}, {"Bali", "Balinese"},
	{"Beng", "Bengali"}, {"Bugi", "Buginese"}, {"Cakm", "Chakma"}, {"Cans", "Canadian_Aboriginal"},
	{"Cher", "Cherokee"}, {"Copt", "Coptic"}, {"Cyrl", "Cyrillic"}, {"Deva", "Devanagari"}, {"Ethi", "Ethiopic"},
	{"Geor", "Georgian"}, {"Goth", "Gothic"}, {"Grek", "Greek"}, {"Gujr", "Gujarati"}, {"Guru", "Gurmukhi"},
	{"Hang", "Hangul"}, {"Kore", "Hangul"},
	{"Hant", "Han"}, {"Hans", "Han"}, {"Hani", "Han"}, {"Jpan", "Han"}, {"Hira", "Han"}, {"Kana", "Han"}, {"Hrkt", "Han"},
	{"Hebr", "Hebrew"}, {"Java", "Javanese"}, {"Khmr", "Khmer"}, {"Knda", "Kannada"}, {"Lana", "Tai_Tham"},
	{"Laoo", "Lao"}, {"Latn", "Latin"}, {"Lisu", "Lisu"}, {"Mlym", "Malayalam"}, {"Mong", "Mongolian"},
	{"Mtei", "Meetei_Mayek"}, {"Mymr", "Myanmar"}, {"Nkoo", "Nko"}, {"Olck", "Ol_Chiki"}, {"Orya", "Oriya"},
	{"Rohg", "Hanifi_Rohingya"}, {"Sinh", "Sinhala"}, {"Sund", "Sundanese"}, {"Sylo", "Syloti_Nagri"},
	{"Syrc", "Syriac"}, {"Taml", "Tamil"}, {"Telu", "Telugu"}, {"Tfng", "Tifinagh"}, {"Thaa", "Thaana"},
	{"Thai", "Thai"}, {"Tibt", "Tibetan"}, {"Vaii", "Vai"}, {"Yiii", "Yi"},
}

var arabicDialects = []string{
	"aao", "abh", "abv", "acm", "acq", "acw", "acx", "adf", "aeb", "aec", "afb", "ajp", "apc",
	"apd", "arq", "ars", "ary", "arz", "auz", "avl", "ayh", "ayl", "ayn", "ayp", "ssh",
}
