"""What is known about the words of institutions' names before any corpus is loaded. Everything is folded."""

from loaders.identity.name_lists import word_set


def _table(text: str) -> dict[str, str]:
    """From "stem form form; stem form": each form's stem. A form that ends in * stands for a beginning."""
    groups = (group.split() for group in text.split(";"))
    return {form: stem for stem, *forms in groups for form in (stem, *forms)}


LINKING_WORDS = word_set(
    "al am an and at d da das de degli dei del dell della delle dello der des di do dos du el em en et for "
    "fuer fur im in l la las le les los of on per pour studi the und van voor y zu"
)

# Abbreviations and translations, under the form that bibliographic databases use.
STEMS = _table(
    "univ univ* uniw* yliopist* hogskol* egyetem* unibertsitat* sveucilis* ulikool*;"
    "polytech politec* polytec* politek* polytek*; inst ist istit* instit* instyt* intitut* ustav* intezet;"
    "acad academ* akad* accad*; ctr center centre centro centrum zentrum centers centres;"
    "coll college colegio collegio; dept department* departam* departem* dipart* dpto dep dip;"
    "fac facul* facol* fak fakul*; div division* divisao; sect section sezione sez; unit unita unite unidad*;"
    "hosp hospit* hop hopital osped* ospit* klinikum krankenhaus spital policlin* ziekenhuis sjukhus* chu chru;"
    "clin clinic* klin klinik; lab labs laborat*; lib library bibliot*; minist minister* ministr*;"
    "museum museo museu musee museums muzeum muzeul muzej museet; fdn foundation fondaz* fundac* fondation stiftung;"
    "sch school scuola ecole escuela escola; council consejo consiglio conseil conselho; agcy agency agence agenzia;"
    "serv service* servic* serviz*; soc society; assoc associa*; org organisation organization; author authority;"
    "natl national* nacl nacional* nazl nazional*; int international* internaz* internac*; fed federal*;"
    "state estadual statale; reg region regional* regione regioni; cent central*; gen general*; publ public*;"
    "catholic catolica cattolica catholique katholieke katholische; pontif pontific*; free freie libera;"
    "autonomous autonoma autonome; tech technical technische tecn tecnica teknik;"
    "technol technolog* tecnol*; appl applied; sci science* scient* scienz* cien* wissensch*;"
    "res research rech recherche* ric ricerc* invest investigac* pesquisa* forsch forschung;"
    "expt experiment* sperim*; super superior* superieur*; adv advanced; educ educa*; engn engineering;"
    "agr agric* agrar*; med medic* mediz*; hlth health salute salud saude sante sanita; vet veterin*;"
    "anim animal*; archaeol archaeol* archeol* arqueol* archaol* arheol* arkeol*; anthropol anthropol* antropol*;"
    "hist histor* histoire; nat natural*; biol biolog*; chem chemi*; phys physic*; geol geolog*;"
    "environm environment*; econ econom*; math mathemat*; comp computer computing; cultural culture cultura;"
    "st saint; mt mount; calif california; penn pennsylvania; amer american; mem memorial; isl island islands;"
    "n north northern no; s south southern so; e east eastern; w west western;"
    "ne northeast*; nw northwest*; se southeast*; sw southwest*;"
    "1 01; 2 02 ii second; 3 03 iii tre; 4 04 iv; 5 05; 6 06 vi; 7 07 vii; 8 08 viii; 9 09 ix"
)
# Cities and regions whose own name is not the English one, and names that sources spell in two ways.
PLACES = _table(
    "rome roma; milan milano; naples napoli; turin torino; florence firenze; venice venezia; padua padova;"
    "genoa genova; mantua mantova; sicily sicilia; sardinia sardegna; tuscany toscana; piedmont piemonte;"
    "lombardy lombardia; apulia puglia; latium lazio; munich munchen muenchen; cologne koln koeln;"
    "nuremberg nurnberg; hannover hanover; braunschweig brunswick; vienna wien; geneva geneve; bern berne;"
    "brussels bruxelles brussel; antwerp antwerpen; ghent gent; copenhagen kobenhavn*; gothenburg goteborg*;"
    "helsinki helsingin; turku turun; lisbon lisboa; porto oporto; seville sevilla; zaragoza saragossa;"
    "catalonia catalunya cataluna; alicante alacant; warsaw warszaw*; krakow cracow; prague praha praze;"
    "bucharest bucuresti; belgrade beograd*; athens athina; moscow moskva; kyiv kiev; beijing peking;"
    "mumbai bombay; kolkata calcutta; chennai madras; havana habana; algiers alger; lyon lyons"
)

# A name's kind is the first of these that one of its words marks.
KINDS = {
    "hospital": word_set("hosp clin infirm infirmary"),
    "university": word_set("univ polytech hochschule"),
    "department": word_set("dept fac div sect unit"),
    "school": word_set("sch coll"),
    "museum": word_set("museum lib gallery"),
    "institute": word_set("inst ctr lab observ observatory"),
    "agency": word_set("acad agcy assoc author council fdn minist org serv soc survey"),
}
KIND_WORDS = frozenset().union(*KINDS.values())
UNIT_WORDS = KIND_WORDS - KINDS["university"] - KINDS["agency"] | word_set("campus branch sede press")
# Words that tell two universities of one city apart.
TYPE_WORDS = word_set(
    "polytech tech technol med vet agr state fed natl catholic pontif free autonomous open normal appl "
    "libre vrije aandm metropolitan city cent int new nova econ educ arts art sci life univcoll amer "
    "n s e w ne nw se sw 1 2 3 4 5 6 7 8 9 10 11 12 13"
)
# Words that people leave out of a name without meaning another body.
OPTIONAL_WORDS = word_set("co corp ctr expt gmbh inc inst ltd natl reg res spa srl")
# A body with one of these words is one throughout its country.
NATIONAL_WORDS = word_set("natl fed minist acad council survey us")
# Words that any country's or city's institutions may bear.
GENERIC_WORDS = (
    KIND_WORDS
    | UNIT_WORDS
    | TYPE_WORDS
    | word_set(
        "adv agron anim anthropol antiqu archaeol biochem biol biomed biotechnol bot care chem childrens civil "
        "co collaborating community comp conservat consultant control corp county cty cultural dev diagnost "
        "directorate dis dist district earth ecol elect engn environm epidemiol expt food forestry gen genet "
        "geog geol geological gmbh govt grad grp heritage hist hlth human humanities hyg inc independent infect "
        "informat irccs nhs umr local ltd management marine math mem microbiol mol municipal nat "
        "nucl off pathol pharm phys practice prehist prevent private prod program protect prov publ reference "
        "reg res researcher resources royal safety scholar social st stn studies super syst teaching trop "
        "virol wildlife zool affairs affiliated business canc cancer children first law peoples va veterans"
    )
)
# Hospitals and colleges of many cities are dedicated alike.
DEDICATIONS = word_set(
    "st s san santa sao sainte lady mercy holy sacred samaritan methodist baptist presbyterian jewish "
    "trinity christ kings queens"
)
# In these states, "University of" and the state names a system of several universities.
STATES_WITH_SYSTEMS = word_set("AK AL AR CA CO HI IL LA MA MD ME MI MO NC NE NV SC TN TX WI")
