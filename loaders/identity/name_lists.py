"""What is known about names before any corpus is loaded. Everything is folded."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = word_set(
    "af al bin d da dal dall das de degli dei del dell della delle den der des di do dos du e el i la las le "
    "lo los op ten ter van vande vanden vander von y zu zum zur"
)
GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "ii": "ii", "iii": "iii"} | {
    word: word for word in ("filho", "neto", "sobrinho")
}

# A few hundred surnames cover most of China, Korea and Vietnam, so even a full name is often shared.
CROWDED_SURNAMES = word_set(
    "an bai cai cao chan chang chen cheng cheung chiu cho choi chou chu chung cui dai deng ding dong du duan "
    "fan fang feng fu gao gong gu guo han hao he ho hong hou hsieh hsu hu huang hwang jang jeong jia jiang "
    "jin jung kang kim kong kuo kwon lai lam lau le lee lei leung li liang liao lim lin liu lu luo lv ma mao "
    "meng ng nguyen oh pan park peng pham qian qin qiu ren seo shao shen shi shin song su sun tan tang tao "
    "tian tran tsai wan wang wei wen wong wu xia xiao xie xiong xu xue yan yang yao ye yi yin yoon yu yuan "
    "zeng zhang zhao zheng zhong zhou zhu zou"
)
COMMON_SURNAMES = CROWDED_SURNAMES | word_set(
    "adams ahmad ahmed ali allen almeida alvarez alves anderson andersson baker barbosa bianchi brown "
    "campbell carvalho clark cohen costa cruz das davies davis diaz evans fernandes fernandez ferrari "
    "ferreira fischer garcia gomes gomez gonzalez green gupta hall hansen harris hassan hernandez hill ito "
    "ivanov jackson jensen johansson johnson jones kato khan king kobayashi kumar lewis lima lopes lopez "
    "martin martinez martins meyer miller mohamed moore muller nakamura nielsen oliveira patel pereira perez "
    "rahman ramirez ribeiro roberts robinson rodrigues rodriguez rossi ruiz russo saito sanchez santos sato "
    "schmidt schneider scott sharma silva singh smith sousa souza suzuki takahashi tanaka taylor thomas "
    "thompson torres walker watanabe weber white williams wilson wright yamamoto young"
)
COMMON_GIVEN_NAMES = word_set(
    "ahmed ali amit ana andrea andreas andrew anil anna antonio carlos christian daniel david elizabeth "
    "fernando francisco giuseppe hiroshi james javier jennifer joao john jorge jose juan laura luis luiz "
    "manuel marco marcos maria mark martin mary michael mohamed mohammad muhammad paul paulo pedro peter "
    "rafael rajesh richard robert sanjay sarah stefan susan takashi thomas william"
)
# In a name written wholly in capitals, any other three letters are read as initials.
THREE_LETTER_NAMES = word_set(
    "ada ali amy ana ann ben bob dan eva eve guy hao hua hui ian ida ivo jan jie jim joe jon jun kai kim lea "
    "lee lei leo lia lin luc max mei min pia ray roy rui sam tao tim tom uta uwe wei xin yan zoe"
)

# A familiar form is compatible with the name it stands for, as an initial is.
_FAMILIAR = (
    "alexander:alex alexandra:alex andrew:andy,drew anthony:tony benjamin:ben bradley:brad "
    "catherine:cathy,kate charles:charlie,chuck christina:chris christine:chris christopher:chris daniel:dan "
    "david:dave deborah:debbie donald:don douglas:doug edward:ed,ted elizabeth:liz,beth frederick:fred "
    "geoffrey:geoff gregory:greg jacob:jake james:jim,jamie jeffrey:jeff jennifer:jen,jenny jonathan:jon "
    "joseph:joe joshua:josh katherine:kate,kathy,katie kathryn:kate,kathy,katie kenneth:ken "
    "lawrence:larry margaret:maggie matthew:matt michael:mike,mick nicholas:nick patricia:pat patrick:pat "
    "peter:pete philip:phil philippa:pip,pippa phillip:phil phillipa:pip,pippa "
    "raymond:ray rebecca:becky richard:rick,dick,rich "
    "robert:rob,bob ronald:ron samuel:sam stephen:steve steven:steve susan:sue thomas:tom timothy:tim "
    "vincent:vince william:bill,will zachary:zach"
)
FAMILIAR_FORMS = frozenset(
    pair
    for formal, forms in (entry.split(":") for entry in _FAMILIAR.split())
    for form in forms.split(",")
    for pair in ((formal, form), (form, formal))
)
