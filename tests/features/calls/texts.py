"""Invented calls, worded as funders word them."""

SWINE_SUBJECT = (
    "African swine fever and highly pathogenic avian influenza threaten livestock across Europe. "
    "Proposals should improve surveillance of both diseases in wild boar and migratory birds, "
    "and develop vaccines and farm biosecurity."
)
SWINE = f"""Joint Transnational Call 2025

1. Scope
{SWINE_SUBJECT}

2. Out of scope
- Antimicrobial resistance
- Food safety and Listeria in cheese

3. Eligibility
Consortia must include at least three partners from three member states. The gender dimension must be addressed.
Applicants must hold a PhD.

4. Budget
The total budget is EUR 12 million. Personnel costs may not exceed 60% of the request.
Proposals will be assessed by international peer review. The deadline is 3 May 2025.
"""

SMOKING = (
    "The Council invites proposals for research on adolescent smoking and the uptake of e-cigarettes in schools. "
    "We are particularly interested in the influence of tobacco advertising on social media. "
    "Studies of injection drug use are outside the scope of this call. "
    "Consortia of two to five institutions may apply, and each must name a lead investigator. "
    "Awards are up to £750,000 over three years. All applications undergo external peer review."
)

BEES_IN_LAY_WORDS = (
    "Beekeepers keep finding their hives empty after winter. We want to know why so many bees are dying, "
    "and whether the little mites that live on them or the sprays that farmers use are to blame. "
    "We have £200,000 to give away, and anyone at a university can ask for it."
)

FARMING = """The Trust will award up to $2 million for research on the spread of early farming in Neolithic Europe.
Topics of interest include, but are not limited to:
• ancient DNA of domestic cattle
• stable isotope evidence of diet
• radiocarbon chronologies, excluding Roman sites
We will not fund:
• underwater archaeology and shipwrecks
• museum exhibitions
Applications must be submitted through the portal by 1 June. Letters of support are optional.
"""

PORTUGUESE = (
    "Esta chamada apoia pesquisas sobre a peste suína africana e a gripe aviária em animais selvagens, "
    "com ênfase na vigilância e no desenvolvimento de vacinas."
)

PHYSICS = "We invite proposals on quantum error correction with superconducting qubits and topological codes."
