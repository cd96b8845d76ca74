"""`manual`: a ruleset's pages."""

import json
import re
import unittest
from html.parser import HTMLParser
from urllib.parse import urldefrag

import stock_server
from harness import SOURCE, ProgramTest, copy_folder


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.addresses, self.text = [], set(), [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.ids |= {value for name, value in attrs if name == "id"}
        self.addresses += [value for name, value in attrs if name in ("src", "href")]
        self.text += " " * (tag in ("dd", "li", "td", "th"))

    def handle_data(self, data):
        self.text += data


class ManualTest(ProgramTest):
    def manual(self, *arguments):
        self.civrules("manual", "--out", "pages", *arguments)
        return self.folder / "pages"

    def assert_links_hold(self, site):
        pages = {path: Page(path) for path in site.rglob("*.html")}
        reached = set()
        for path, page in pages.items():
            for file, anchor in {urldefrag(each) for each in page.addresses if each != "data:,"}:
                target = (path.parent / file).resolve() if file else path
                self.assertTrue(target.is_file(), f"{path}: {file}")
                self.assertTrue(not anchor or anchor in pages[target].ids, f"{path}: #{anchor}")
                reached |= {target} - {path}
        self.assertEqual(set(pages) - reached, set())
        searched = re.findall(r'"([\w/-]+\.html)"', (site / "search-index.js").read_text())
        self.assertEqual({site / file for file in searched} - set(pages), set())
        self.assertGreater(len(searched), len(pages) * 0.8)

    def test_no_link_is_broken_or_leads_outside_and_every_page_is_reached(self):
        self.assert_links_hold(self.manual("--plugin", "chronicles", "--plugin", "old-ways"))
        self.assert_links_hold(
            self.manual("--ruleset", stock_server.require("3.2").data / "civ2civ3")
        )

    def test_a_page_has_numbers_needs_deeds_and_links_both_ways(self):
        site = self.manual("--ruleset", stock_server.require("3.2").data / "classic")
        library = Page(site / "buildings/library.html")
        self.assertIn("60 shields", library.text)
        self.assertIn("+100% science in this city", library.text)
        self.assertIn("../techs/writing.html", library.addresses)
        self.assertIn("../buildings/library.html", Page(site / "techs/writing.html").addresses)

    def test_a_page_tells_what_follows_from_other_rules(self):
        site = self.manual("--ruleset", stock_server.require("3.2").data / "civ2civ3")
        self.assertIn("+1 rank for new units", Page(site / "buildings/barracks-ii.html").text)
        self.assertIn("Manhattan Project", Page(site / "units/nuclear.html").text)
        self.assertIn("Build Base", Page(site / "units/workers.html").text)
        self.assertNotIn("Build Base", Page(site / "units/trireme.html").text)

    def test_a_story_says_whom_it_befalls(self):
        page = Page(self.manual("--plugin", "chronicles") / "events/chronicle.html")
        self.assertRegex(page.text, r"for the other nation:\s+-\(10 \+ turn / 5\) bulbs")

    def test_the_words_are_those_of_the_console(self):
        page = Page(self.manual() / "buildings/tithe-barn.html")
        said = self.civrules("play", "--seed", "1", stdin="help Tithe Barn\n")
        does = page.text.split("Does")[1].split()
        self.assertGreater(len(does), 3)
        self.assertIn(" ".join(does[:6]), " ".join(said.split()))

    def test_events_and_discoveries_of_a_plugin_have_pages(self):
        self.civrules("new", "fairs")
        site = self.manual("--plugin", "fairs")
        self.assertRegex(
            Page(site / "events/city-turn.html").text, r"town fair: 10% chance.*\s+\+15 gold"
        )
        self.assertIn("25%", Page(site / "discoveries/market-days.html").text)

    def test_the_tree_has_each_tech_to_the_right_of_those_that_it_needs(self):
        site = self.manual("--ruleset", stock_server.require("3.2").data / "classic")
        picture = (site / "tech-tree.svg").read_text()
        boxes = dict(
            re.findall(r'techs/([\w-]+)\.html"[^>]*><rect class="box" x="([-\d.]+)"', picture)
        )
        self.assertEqual(len(boxes), 87)
        chain = [float(boxes[tech]) for tech in ("alphabet", "writing", "literacy", "democracy")]
        self.assertEqual(chain, sorted(set(chain)))

    def test_combat_odds_are_those_of_the_game(self):
        site = self.manual("--ruleset", stock_server.require("3.2").data / "classic")
        head, *rows = re.findall(r"<tr>(.*?)</tr>", (site / "combat.html").read_text())
        cells = [
            [re.sub("<.*?>", "", cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row)]
            for row in (head, *rows)
        ]
        odds = {row[0]: dict(zip(cells[0], row, strict=True)) for row in cells[1:]}
        # Of 19 rounds at 2 to 1, it must win 10 or more.
        self.assertEqual(odds["Horsemen"]["Warriors"], "94")
        self.assertEqual(odds["Warriors"]["Warriors"], "50")
        self.assertEqual(odds["Warriors"]["Fighter"], "")

    def test_a_rulesets_text_stays_text(self):
        ruleset = copy_folder(SOURCE / "rulesets/hearth", self.folder / "hearth")
        markup = "</script><img src=x>&amp;../"
        for file in ruleset.glob("*.ruleset"):
            text = file.read_text()
            for name in ("Wayfinder", "Common Weal", "Hearth"):
                text = text.replace(f'"{name}"', f'"{name}{markup}"')
            file.write_text(text.replace("Quick, sharp", markup))
        site = self.manual("--ruleset", ruleset)
        self.assert_links_hold(site)
        for path in [*site.rglob("*.html"), site / "tech-tree.svg"]:
            self.assertNotIn("src=x>", path.read_text(), path)
        self.assertIn("Wayfinder" + markup, Page(site / "units.html").text)
        index = (site / "search-index.js").read_text()
        self.assertIn(
            "Wayfinder" + markup, str(json.loads(index[index.index("[") :].rstrip(";\n")))
        )

    def test_only_a_manual_is_replaced_and_no_stale_page_is_left(self):
        self.civrules("new", "fairs")
        page = self.manual("--plugin", "fairs") / "discoveries/market-days.html"
        self.assertTrue(page.exists())
        self.manual()
        self.assertFalse(page.exists())
        before = sorted((self.folder / "fairs").rglob("*"))
        self.assertIn("fairs", self.civrules("manual", "--out", "fairs", status=1))
        self.assertEqual(sorted((self.folder / "fairs").rglob("*")), before)


if __name__ == "__main__":
    unittest.main()
