import runpy
from pathlib import Path

from rules_engine.authoring.describe import class_doc, option_help, tables_in
from rules_engine.loading.formats.spec import RulesetSpec
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog


def test_the_reference_is_up_to_date():
    script = runpy.run_path(str(Path(__file__).with_name("write_reference.py")))
    stale = "run: python -m tests.authoring.write_reference"
    assert script["PAGE"].read_text("utf-8") == script["page"](), stale


def test_every_key_and_built_in_option_is_documented():
    catalog = Catalog()
    offers = [o for kind in hooks.KINDS if kind != "ruleset" for o in catalog.offers(kind)]
    classes = [RulesetSpec, *(offer.value for offer in offers if offer.plugin == BUILT_IN)]
    for cls in classes:
        assert class_doc(cls), cls
        for option in option_help(cls):
            assert option.doc, (cls, option.name)
            classes += tables_in(option.annotation)
