import pytest

from spacy_poshan.checking.article import Article
from spacy_poshan.checking.screening import screen

RECALL = Article("The supermarket has recalled 900 packs of food because they may contain glass, it said.")
SQUAD = (
    "Gianluigi Bastoncelli, Alessandro Barellini, Federico Chiesara, Nicolò Locatello, Giacomo Raspadoro, "
)


@pytest.mark.parametrize("style", [str, str.title, str.upper])
@pytest.mark.parametrize(
    "headline",
    [
        "Shop recalls 900 gnocchi, pesto, focaccia packs",
        "Gnocchi alla sorrentina and focaccia recalled",
        "Tagliatelle, pappardelle, orecchiette, cannelloni, tortellini recalled",
        "Bastoncelli, Barellini, Chiesara, Locatello, Raspadoro named",
        "Szczepanski beats Wojciechowski, Krzyzanowska",
    ],
)
def test_foreign_dishes_and_names_leave_a_headline_english(style, headline):
    assert screen(style(headline), RECALL) is None


@pytest.mark.parametrize(
    "body",
    [
        f"The coach has named his squad: {SQUAD * 8}and Matteo Darmiani.",
        "The menu has gnocchi alla sorrentina, tagliatelle al ragù, focaccia, ossobuco and tiramisù.",
    ],
)
def test_a_list_of_foreign_words_leaves_an_article_english(body):
    assert screen("The list in full", Article(body)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Supermercato ritira 900 confezioni di gnocchi, pesto, focaccia per rischio vetro",
        "Il premier boccia il budget della regione",
        "Le supermarché rappelle des produits après un incident",
        "El supermercado retira 900 paquetes por riesgo de cristales",
        "Supermarkt ruft Pasta wegen Glassplittern zurück",
        "Kauppa vetää myynnistä satoja pakkauksia",
        "Магазин отзывает 900 упаковок",
    ],
)
def test_another_language_is_set_aside(text):
    assert "headline is not in English" in screen(text, RECALL)
    assert "article is not in English" in screen("Shop recalls food", Article(f"{text}. " * 3))
