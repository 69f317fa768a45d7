"""How calls are worded, whatever their subject."""

import re

from app.directory.expertise.language import ENGLISH
from loaders.identity.keywords import keyword_key
from loaders.identity.name_lists import word_set


def _pattern(text: str) -> re.Pattern[str]:
    """Line breaks in `text` are for the reader."""
    return re.compile("".join(line.strip() for line in text.splitlines()), re.IGNORECASE)


_WELCOMED = (
    "fund(?:ed|able)?|support(?:ed)?|consider(?:ed)?|accept(?:ed)?|cover(?:ed)?|eligible|review(?:ed)?|"
    "responsive|sought|seek(?:ing)?|invited?|welcomed?|financed?|qualify|"
    "(?:with)?in (?:the |our |its )?(?:scope|remit)|"
    "encouraged|permitted|prioriti[sz]ed|wanted|solicited"
)
_THE_CALL = (
    "we|(?:this|the) (?:present )?(?:call|programme|program|scheme|competition|initiative|opportunity|topic|"
    "announcement|solicitation|fund|funder|foundation|agency|council|trust|NOFO|FOA|RFA)"
)
# The clause that holds one of these rules its subject out.
RULED_OUT = _pattern(rf"""
    \b(?:out(?:side)?(?: of)?|beyond)[ -](?:the |our |its |this \w+['’]s )?(?:scope|remit)\b|
    \bnon-?responsive\b|\bineligible\b|
    \b(?:will|shall|would|can|may) ?(?:also )?(?:not|never) (?:\w+ly )?(?:be )?(?:{_WELCOMED})\b|
    \b(?:won|can|isn|aren)['’]t (?:be )?(?:{_WELCOMED})\b|
    \b(?:is|are) (?:\w+ )?not (?:\w+ly )?(?:{_WELCOMED}|part of (?:{_THE_CALL})|(?:a|our) (?:priority|focus)|
    the focus|of interest)\b|
    \b(?:do|does) not (?:fall|qualify|fit)\b|\b(?:falls?|lies?|is|are) (?:outside|beyond) (?:of )?(?:{_THE_CALL})\b|
    \b(?:proposals?|applications?|projects?|topics?)\b.*\b(?:is|are|be) not
    \s(?:expected(?! to)|allowed|included|appropriate|suitable|relevant|intended)\b|
    \boff[ -](?:the table|limits|topic)\b|\bneed not apply\b|\bof no interest\b|\b(?:a|of|given) low(?:er)? priority\b|
    ^(?:also )?(?:excluded|not included)\b|\b(?:by|under|to) (?:a separate|a different|another) (?:call|program|scheme)|
    \b(?:{_THE_CALL})(?: \w+ly)? (?:excludes?|rules? out|(?:is|are|do|does|will)(?: not|n['’]t)(?! only| limit|
     restrict| yet| know| understand))\b|
    \b(?:do|does)(?: not|n['’]t) (?:fund|finance|accept (?:proposals|applications))\b|
    \b(?:is|are|be) (?:\w+ly |also |therefore )?(?:excluded|ruled out|discouraged|rejected|
    returned without review)\b
    (?! from (?!this|the (?:call|scope|scheme|program)|fund|consider|support))|
    \b(?:proposals?|applications?|applicants?|projects?|studies|research) (?:should|must|shall|may) not\b|
    ^(?:please )?do not\b|^not (?:{_WELCOMED})\b|^no\b.*\b(?:will|can) be (?:{_WELCOMED})\b|^no (?:funding|
    support)\b
""")
# Rules out what follows it, up to the end of its brackets or clause.
EXCEPT = _pattern(r"""
    \((?:but )?(?:not(?! only| limited)|excl\w*\.?|except|other than)\s[^)]*\)|
    ,\s(?:excluding|except|other than|rather than)\s[^,]*,(?=\s(?:is|are|will|and how)\b)|
    ^(?:excluding|except|rather than|instead of)\s[^,]*,|
    (?:,?\s(?:but not|and not|excluding|except|other than|rather than|as opposed to|with the exception of)|,\snot)
    (?!,? (?:only|just|least|exclusively|(?:necessarily )?(?:limited|restricted)))\s.*
""")
CLAUSE_BREAK = _pattern(
    r";\s|,?\s(?=but (?!not\b|are not limited|is not limited|also\b))|,\s(?=(?:whereas|while|although|though)\b)"
)

EXCLUSIONS_HEADING = _pattern(r"""
    (?:\w+ ){0,4}(?:exclusions?|excluded|out[ -]of[ -]scope|not (?:in scope|funded|eligible|covered|
    supported))(?: topics| areas| activities| research)?|
    what .* (?:not|won['’]t|don['’]t|isn['’]t) .*|(?:non-?responsive|ineligible) .*|.* not responsive.*
""")
RULES_HEADING = _pattern(r"""
    (?:\w+ )?(?:eligibility|eligible \w+|budget|deadlines?|timeline|timetable|duration|contacts?|submission|
    how to apply|who (?:can|may|should) apply|
    (?:key|important) dates|closing date|(?:evaluation|assessment|selection|review|award) (?:criteria|process|
    procedure)|peer review|
    application (?:process|procedure|requirements)|(?:available |total )funding|funding (?:available|amount|
    conditions|rules)|award information|
    terms and conditions|open (?:access|science)|data (?:management|sharing)|reporting|further information|
    how we will assess.*)
    (?: (?:and|&) \w+(?: \w+)?| criteria| requirements| information| details)?|funding|evaluation|assessment
""")
SUBJECT_HEADING = _pattern(r"""
    (?:\w+ ){0,2}(?:scope|aims?|objectives?|purpose|background|summary|topics?|themes?|priorities|
    priority areas|description|challenge|
    context|overview|introduction|outcomes?|rationale|areas of interest)(?: (?:and|of) .{1,30})?|
    what we.* (?:looking for|fund|want)
""")
RULE_WORDS = _pattern(r"""
    [€$£]|\b(?:EUR|USD|GBP|euros?|eligib\w+|deadlines?|budgets?|consorti(?:um|a)|applicants?|submi(?:t|tted|
    ssions?)|peer[ -]review\w*|
    reviewers|overheads?|indirect costs?|personnel|salar(?:y|ies)|co-?funding|principal investigators?|
    coordinator|PhD|doctora(?:te|l)|
    open access|data management plan|gender (?:balance|equality|dimension)|ethics? (?:approval|committee)|
    page limit|in \w+ pages|CVs?|webinar|portal|
    (?:evaluation|assessment|selection) criteria|panel|awards?|grants?|(?:up to|maximum of) \w+ (?:months|years|
    pages)|work packages?|
    (?:must|shall) be|(?:is|are) (?:not )?(?:required|due|allowed|permitted|mandatory|optional)|resubmi\w+|TRL|SMEs?|
    (?:proposals|applications|projects) will be)\b|\S@\S|https?://
""")
# What follows one of these is the subject, even where the sentence began with money or dates.
INVITATION = _pattern(r"""
    ^(?!.*\b(?:must (?:hold|have)|experience|track record|eligible applicants)\b).*?
    \b(?:available|research|proposals?|projects?|studies|work|applications?|consortia|grants?|call|funding|teams|applicants?)
    (?: (?:are|is) (?:invited|sought|welcome|available)| from [^,.]{1,50}?)?(?: (?:that|which|to|should|must|
    will|are expected to))?
    \s(?:on|into|about|support|(?:bring together |combine )?expertise in|
    in the (?:field|area)s? of|(?:address|investigat|examin|explor|tackl|target|focus|stud|
    develop)(?:e?s|e|y|ing|ying|ies)?(?: on)?)\s
""")
# Sentences near one of these in meaning are about the competition, and not its subject.
RULE_SENTENCES = """\
Applicants must hold a doctoral degree and a post at an eligible institution.
Universities, research institutes, companies and non-profit organisations may apply.
Early-career researchers are encouraged to apply.
Each consortium must have at least three partners from different member states.
The coordinator is the main contact and manages the consortium agreement.
A person may be principal investigator on only one application.
The total budget of this call is 5 million euros.
Grants of up to 500,000 dollars are available for three years.
Eligible costs include personnel, equipment, consumables, travel and overheads.
Funding is subject to the availability of funds.
Industry partners must contribute co-funding in cash or in kind.
We expect to fund about ten projects.
Projects may last up to 36 months and must start by January.
The deadline for full proposals is 15 March at 17:00.
Proposals must be submitted in English through the online portal.
Late or incomplete applications will be returned.
The application must not exceed ten pages and must include CVs and letters of support.
The call has two stages, with an outline followed by an invited full proposal.
Proposals will be evaluated by peer review and ranked by an independent expert panel.
The evaluation criteria are scientific excellence, impact and quality of implementation.
Funding decisions will be announced in June, and applicants will be notified.
Proposals must include a work plan with milestones, deliverables and risks.
Proposals must include a data management plan.
Publications must be open access and research data shared under the FAIR principles.
Proposals should describe their plans for dissemination, communication and exploitation of results.
Proposals should consider gender balance in the team and the gender dimension in research.
We are committed to equality, diversity and inclusion, and welcome applications from under-represented groups.
Ethical approval must be obtained before the project begins.
Grant holders must submit annual progress reports and a final financial report.
Intellectual property stays with the host institution.
Interdisciplinary and international collaboration is encouraged.
Proposals should involve stakeholders and end users in a multi-actor approach.
Projects should offer training and mobility to students and young researchers.
Contact the programme officer with any questions.
See the guidance for applicants and the terms and conditions on our website.
An information webinar will be held for applicants.
Researchers from other countries may take part as co-investigators at their own expense.
A letter of intent is due a month earlier, and resubmissions are allowed.
Shortlisted teams will be invited to an interview.
Funded projects are expected to attend networking events and programme meetings.
Patients and the public should be involved in designing the project.
Conflicts of interest and the use of generative AI in the application must be declared.
Activities are expected to reach technology readiness level 5 by the end of the project.
Small and medium-sized enterprises (SMEs) are welcome to participate.
The funding agency is pleased to announce a call for proposals.
""".splitlines()

_GENERAL_WORDS = word_set(
    "ability able access achieve across action activity add address advance affect affected aim allow "
    "already always analyse analysis announce announcement annual anyone applicant application apply "
    "approach area ask aspect assess assessment available base based become benefit best better big blame "
    "bring build call cause challenge change characterise collaboration combat combine come compare "
    "competition concern consider consortium contribute control country cover create critical current cut "
    "deal deliver describe design detect determine develop developed developing development different drive "
    "driver dying early effect effective effort eligible emerging empty enable encourage encouraged enhance "
    "ensure especially essential establish evaluate evaluation ever every everyone evidence examine example "
    "existing expect expected explain explore factor field fight find finding focus focused focusing "
    "following foundation fund funded funding future gap generate get give go goal good grant great growing "
    "happen help high hope idea identify impact implement important improve improved improving include "
    "including increase increasing increasingly inform initiative innovation innovative interest interested "
    "international investigate invitation invite invited involve issue joint just keep key kind know "
    "knowledge large lead leading learn least level like likely limit limited little live lived look "
    "looking lot made main major make measure method national need needed new notice novel now number "
    "objective offer often one open opportunity order outcome part particular particularly partner people "
    "pose possible potential prevent priority problem program programme project promote proposal propose "
    "protect provide purpose put question range rapid really recent reduce reducing related relevant remain "
    "request require research researcher respond result role round say scheme science scientific scope see "
    "seek seeking seem serious set several show significant small solution someone something specific "
    "spread start stay still stop strategy strengthen strong study studying suitable support tackle take "
    "target team tell tender test theme thing think threat threaten three time today tool topic "
    "transnational try two type understand understanding urgent use used using various want way welcome "
    "well wide wish work working world worldwide year "
)
_GENERAL_KEYS = frozenset(map(keyword_key, _GENERAL_WORDS))


def is_telling(word: str) -> bool:
    """Whether a word could name a subject."""
    if len(word) < 2 or word.isdigit() or word.lower() in ENGLISH:
        return False
    key = keyword_key(word)
    stem = re.sub(r"(?:ing|ed|ly)$", "", key)
    return _GENERAL_KEYS.isdisjoint({key, stem, f"{stem}e"} if stem != key else {key})
