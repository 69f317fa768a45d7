"""A seeded synthetic corpus of research groups, topics, places and careers, for the demo and benchmarks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from loaders.records import Affiliation, Mention, Record
from loaders.synthetic import words

FIRST_YEAR, LAST_YEAR = 2005, 2024
DOI_PREFIX = "10.5555/synthetic."
GROUP_SIZE = 12
KEYWORDS_PER_TOPIC = 40
TEAM_SIZES = (1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7)
CONSORTIUM_SHARE = 0.004
T = TypeVar("T")


@dataclass(eq=False, slots=True)
class _Topic:
    field_name: str
    keywords: list[str]
    members: list["_Researcher"] = field(default_factory=list)  # those active this year
    papers: list[str] = field(default_factory=list)  # of earlier years


@dataclass(eq=False, slots=True)
class _Group:
    topic: _Topic
    institution: Affiliation
    keywords: list[str]
    members: list["_Researcher"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Researcher:
    mention: Mention
    group: _Group
    first_year: int
    last_year: int
    papers_per_year: float
    coauthors: list["_Researcher"] = field(default_factory=list)
    papers: list[str] = field(default_factory=list)


def synthetic_records(authors: int, seed: int = 0) -> Iterator[Record]:
    """Papers by exactly `authors` invented people, in order of year."""
    return _Community(authors, Random(seed)).publish()


class _Community:
    def __init__(self, size: int, random: Random) -> None:
        self.random = random
        institutions = [self._institution(number) for number in range(max(3, size // 90))]
        self.topics = [self._topic(number) for number in range(max(2, round(size**0.7 / 14)))]
        self.groups = [self._group(institutions) for _ in range(max(1, size // GROUP_SIZE))]
        self.researchers = [self._researcher(number) for number in range(size)]
        self.colleagues: dict[Affiliation, list[_Researcher]] = defaultdict(list)

    def publish(self) -> Iterator[Record]:
        for year in range(FIRST_YEAR, LAST_YEAR + 1):
            published: list[tuple[_Topic, str]] = []
            for lead in self._begin(year):
                count = int(lead.papers_per_year + self.random.random())
                for _ in range(count or int(not lead.papers)):
                    paper = self._paper(f"s{year}-{len(published)}", year, lead)
                    published.append((lead.group.topic, paper.id))
                    yield paper
            for topic, paper_id in published:
                topic.papers.append(paper_id)

    def _favouring_first(self, items: Sequence[T]) -> T:
        return items[int(len(items) * self.random.random() ** 2)]

    def _favouring_last(self, items: Sequence[T]) -> T:
        return items[-1 - int(len(items) * self.random.random() ** 2)]

    def _surname(self) -> str:
        parts = (words.SURNAME_STARTS, words.SURNAME_MIDDLES, words.SURNAME_ENDS)
        return "".join(self.random.choice(part) for part in parts)

    def _institution(self, number: int) -> Affiliation:
        city, state, country = words.PLACES[number % len(words.PLACES)]
        name = f"{self._surname()} {self.random.choice(words.INSTITUTION_KINDS)} of {city}"
        return Affiliation(name, city, state, country)

    def _topic(self, number: int) -> _Topic:
        choice = self.random.choice
        field_name = list(words.FIELDS)[number % len(words.FIELDS)]
        subjects = self.random.sample(words.FIELDS[field_name], 2)
        keywords = [
            f"{choice(words.QUALIFIERS)} {choice(subjects)} {choice(words.ASPECTS)}"
            for _ in range(KEYWORDS_PER_TOPIC)
        ]
        return _Topic(field_name, [f"{subjects[0]} {choice(words.ASPECTS)}", *keywords])

    def _group(self, institutions: list[Affiliation]) -> _Group:
        topic = self.random.choice(self.topics)
        keywords = [self._favouring_first(topic.keywords) for _ in range(6)]
        return _Group(topic, self._favouring_first(institutions), keywords)

    def _researcher(self, number: int) -> _Researcher:
        random = self.random
        stays = random.random() < 0.45
        length = random.randint(10, 30) if stays else random.randint(1, 5)
        start = random.randint(FIRST_YEAR - length + 1, LAST_YEAR)
        name = f"{self._surname()}, {random.choice(words.GIVEN_NAMES)}"
        group = random.choice(self.groups)
        return _Researcher(
            Mention(name, id=f"r{number}", affiliations=(group.institution,)),
            group,
            first_year=max(FIRST_YEAR, start),
            last_year=start + length - 1,
            papers_per_year=random.lognormvariate(-2.1 if stays else -2.8, 0.9),
        )

    def _begin(self, year: int) -> list[_Researcher]:
        """Move a few people to another group, and list who is active where."""
        active = [person for person in self.researchers if person.first_year <= year <= person.last_year]
        for person in active:
            if self.random.random() < 0.03:
                person.group = self.random.choice(person.coauthors or active).group
                known = person.mention
                person.mention = Mention(known.name, id=known.id, affiliations=(person.group.institution,))
        self.colleagues.clear()
        circles: list[_Topic | _Group] = [*self.topics, *self.groups]
        for circle in circles:
            circle.members.clear()
        for person in active:
            # Prolific people are asked more often.
            invitations = [person] * min(8, 1 + int(8 * person.papers_per_year))
            person.group.members += invitations
            person.group.topic.members += invitations
            self.colleagues[person.group.institution] += invitations
        return active

    def _partner(self, lead: _Researcher) -> _Researcher:
        draw, choice = self.random.random(), self.random.choice
        if draw < 0.45:
            return choice(lead.group.members)
        if draw < 0.82 and lead.coauthors:
            friend = self._favouring_last(lead.coauthors)
            return friend if draw < 0.68 else self._favouring_last(friend.coauthors)
        if draw < 0.88:
            return choice(self.colleagues[lead.group.institution])
        topic = lead.group.topic if draw < 0.98 else choice(self.topics)
        return choice(topic.members or [lead])

    def _team(self, lead: _Researcher, year: int) -> list[_Researcher]:
        if self.random.random() < CONSORTIUM_SHARE:
            invited = self.random.choices(lead.group.topic.members, k=self.random.randint(12, 30))
        else:
            invited = [self._partner(lead) for _ in range(self.random.choice(TEAM_SIZES) - 1)]
        return [person for person in dict.fromkeys([lead, *invited]) if person.last_year >= year]

    def _paper(self, paper_id: str, year: int, lead: _Researcher) -> Record:
        random, topic = self.random, lead.group.topic
        team = self._team(lead, year)
        keywords = [random.choice(lead.group.keywords), random.choice(random.choice(team).group.keywords)]
        keywords.append(self._favouring_first(topic.keywords))
        if random.random() < 0.2:
            keywords.append(self._favouring_first(words.METHODS))
        if random.random() < 0.35:
            keywords.append(random.choice(words.FIELDS[topic.field_name]))
        sources = [topic.papers, random.choice(team).papers, self._partner(lead).papers]
        cited = [self._favouring_last(papers) for papers in sources if papers and random.random() < 0.6]
        for person in team:
            person.coauthors += [other for other in team if other is not person]
            person.papers.append(paper_id)
        title = random.choice(words.TITLE_FORMS).format(keywords[0], keywords[-1])
        return Record(
            paper_id,
            "native",
            year=year,
            title=title[0].upper() + title[1:],
            doi=DOI_PREFIX + paper_id,
            venue=f"Synthetic {random.choice(('Letters in', 'Journal of', 'Review of'))} {topic.field_name}",
            authors=tuple(person.mention for person in team),
            keywords=tuple(dict.fromkeys(keywords)),
            references=tuple(dict.fromkeys(cited)),
        )
