"""The vocabulary from which synthetic people, institutions and topics are put together."""


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


GIVEN_NAMES = _listed(
    """Ada, Alice, Amara, André, Ana, Arjun, Beatriz, Bruno, Camila, Carlos, Chen, Chloé, Daniel, Diego, Elena,
    Emeka, Fábio, Farah, Felipe, Gabriela, Hana, Helena, Hugo, Inês, Isabel, Ivan, João, Jonas, Júlia, Kenji,
    Lara, Leila, Lucas, Luísa, Marcos, Marta, Mateus, Mei, Miguel, Nadia, Nina, Olga, Omar, Otávio, Paula,
    Pedro, Priya, Rafael, Renata, Rui, Sara, Sérgio, Sofia, Tânia, Tiago, Tomás, Vera, Vítor, Yara, Zoë"""
)
SURNAME_STARTS = _listed(
    """Al, Bar, Bel, Bran, Cal, Car, Cor, Dal, Dor, Es, Fal, Fer, Gal, Gon, Hal, Jar, Kal, Lan, Lor, Mal, Mar,
    Mon, Nor, Ol, Par, Pel, Quin, Ram, Ros, Sal, Ser, Tal, Tor, Ul, Val, Ver, Wen, Yan, Zan, Ár"""
)
SURNAME_MIDDLES = ["", *_listed("a, e, i, o, ba, ca, da, de, ga, la, li, ma, me, na, ra, sa, ta, ti, va, ve")]
SURNAME_ENDS = _listed(
    "des, do, dor, eira, ero, ez, ford, ini, ley, lho, man, mont, nes, ão, sen, ski, son, tas, tti, vic"
)

# City, state, country.
PLACES = [
    ("São Paulo", "SP", "BR"),
    ("Campinas", "SP", "BR"),
    ("Rio de Janeiro", "RJ", "BR"),
    ("Belo Horizonte", "MG", "BR"),
    ("Porto Alegre", "RS", "BR"),
    ("Curitiba", "PR", "BR"),
    ("Recife", "PE", "BR"),
    ("Salvador", "BA", "BR"),
    ("Brasília", "DF", "BR"),
    ("Manaus", "AM", "BR"),
    ("Lisbon", "", "PT"),
    ("Zaragoza", "", "ES"),
    ("Turin", "", "IT"),
    ("Leipzig", "", "DE"),
    ("Leeds", "", "GB"),
    ("Austin", "TX", "US"),
    ("Boston", "MA", "US"),
    ("Santiago", "", "CL"),
    ("Nairobi", "", "KE"),
    ("Osaka", "", "JP"),
]
INSTITUTION_KINDS = _listed("University, Institute, Polytechnic, Research Centre")

# Each field's subjects.
FIELDS = {
    "Ecology": _listed("pollinator, mangrove, coral, soil, savanna, wetland, canopy, plankton, seed, river"),
    "Public Health": _listed(
        "dengue, vaccine, malaria, nutrition, sepsis, asthma, ageing, sleep, stroke, zika"
    ),
    "Materials": _listed(
        "graphene, perovskite, polymer, ceramic, alloy, battery, catalyst, glass, foam, laser"
    ),
    "Computing": _listed("compiler, database, robot, speech, image, sensor, cache, protocol, query, privacy"),
    "Agriculture": _listed("soybean, coffee, cattle, maize, cassava, irrigation, pasture, cocoa, rice, weed"),
    "Earth Science": _listed(
        "aquifer, monsoon, glacier, sediment, aerosol, basalt, delta, drought, tide, ozone"
    ),
    "Genetics": _listed(
        "genome, enzyme, protein, ribosome, plasmid, allele, microbiome, antibody, virus, yeast"
    ),
    "Society": _listed(
        "housing, migration, literacy, credit, labour, transit, pension, trade, voting, school"
    ),
}
ASPECTS = _listed(
    """dynamics, modelling, resilience, monitoring, structure, evolution, forecasting, diversity, stability,
    transport, mapping, control, design, risk, efficiency, networks, imaging, policy, recovery, screening"""
)
QUALIFIERS = _listed(
    """tropical, urban, coastal, adaptive, long-term, regional, molecular, seasonal, low-cost, large-scale,
    rural, hybrid, early, nonlinear, distributed, sustainable, comparative, spatial, rapid, global"""
)
METHODS = _listed(
    """machine learning, Bayesian inference, remote sensing, simulation, meta-analysis, field survey,
    spectroscopy, time series, network analysis, optimisation, sequencing, microscopy, cohort study,
    Monte Carlo, deep learning, case study, regression, isotopes, open data, randomised trial"""
)
TITLE_FORMS = _listed(
    "On {0} and {1}, The role of {0} in {1}, Linking {0} to {1}, Evidence on {0} from {1}, {0} under {1}"
)
