"""The words that any ruleset may use, whatever its parts."""

import re
from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import Effect, IllegalMoveError, LimitError, Move, PluginError, RulesetError
from rules_engine.loading.examples import run_examples

from support import offering, text, tiny

FALL, PLACE = {"type": "fall"}, {"type": "place"}


def test_start_effects_run_on_a_dealt_board_and_counters_start_on_any():
    start, counters = [{"type": "spawn", "count": 2}], {"tiles": {"start": "count()"}}
    rules, board = tiny("A.../....", start=start, counters=counters, move=PLACE, gravity=FALL)
    dealt, given = rules.new_game(1), rules.new_game(1, board)
    assert (dealt.counters, dealt.board.rows()[0]) == ({"tiles": 2}, "....")
    assert (given.counters, given.board) == ({"tiles": 1}, board)


def test_what_settling_removes_is_no_step_and_leaves_nothing():
    tiles = {"A": {"becomes": "B"}, "B": {}}
    settle = [{"type": "hit", "where": 'tile("A") and y == 2'}]
    counters = {"home": {"turn": 'cleared("A")'}}
    rules, board = tiny("B/A/A", tiles=tiles, gravity=FALL, settle=settle, counters=counters)
    result = rules.resolve(board)
    assert (text(result.board), result.chains, result.counters) == ("././B", 0, {"home": 2})


def test_settling_that_never_ends_is_stopped():
    rules, board = tiny(
        "A/A", gravity=FALL, refill={"type": "random"}, settle=[{"type": "spawn"}, {"type": "hit"}]
    )
    with pytest.raises(LimitError, match="never came to rest"):
        rules.resolve(board)


def test_an_effect_of_the_steps_runs_when_its_formula_holds():
    effects = [{"type": "clear"}, {"type": "hit", "when": "matched > 3"}]
    rules, _ = tiny(".....", effects=effects)
    assert [text(rules.resolve(row).board) for row in ("AAABC", "AAAAC")] == ["...BC", "....."]


def test_an_after_effect_can_leave_its_matches_alone():
    spawn = {"type": "spawn", "weights": {"A": 1}}
    for cascade, end in [(True, "..."), (False, "AAA")]:
        rules, board = tiny("A.A", after=[spawn | {"cascade": cascade}])
        assert text(rules.resolve(board).board) == end


def test_a_rest_formula_runs_before_the_after_effects():
    after = [{"type": "spawn", "count": "owed", "weights": {"D": 1}}]
    rules, board = tiny("AAAB", counters={"owed": {"rest": "cleared - 1"}}, after=after)
    assert text(rules.resolve(board).board).count("D") == 2


def test_each_player_has_a_counter_and_reads_the_next_one_s():
    counters = {
        "n": {"each": True, "start": "10 * player", "turn": "n + rival(n)", "others": "n + 1"}
    }
    game = tiny("....", players="ABC", move=PLACE, counters=counters)[0].new_game()
    game.play((0, 0))
    assert game.counters == {"n.0": 10, "n.1": 11, "n.2": 21}


def test_a_stuck_player_is_passed_over():
    move = PLACE | {"where": "player == 0 or x == 0"}
    game = tiny("...", players="AB", move=move, turns={"skip_stuck": True})[0].new_game()
    game.autoplay()
    assert game.board.rows()[0].count("A") >= 2 and "." not in game.board.rows()[0]


def test_a_player_has_at_most_a_hundred_turns_in_a_row():
    game = tiny("A.", players=2, move={"type": "walk"}, turns={"again": "count()"})[0].new_game(
        1, "A."
    )
    game.autoplay(max_moves=99)
    assert game.player == 0
    game.autoplay(max_moves=1)
    assert game.player == 1


def test_several_moves_share_a_game_and_one_that_holds_the_turn_shuts_out_the_rest():
    moves = [
        {"type": "drag"},
        {"type": "act", "number": 7, "effects": [{"type": "hit", "where": "origin"}]},
    ]
    rules, board = tiny("ABC", move=moves, counters={"last": {"turn": "move"}})
    game = rules.new_game(1, board)
    game.play((2, 0, 7))
    assert (text(game.board), game.counters["last"]) == ("AB.", 1)
    game.play((0, 0))
    assert game.legal_moves() == [(1, 0)]
    with pytest.raises(IllegalMoveError, match="another move has to be finished"):
        game.play((0, 0, 7))


def test_a_refusal_quotes_the_formula():
    game = tiny("AA./...", players="AB", move=PLACE | {"requires": "matches"})[0].new_game(
        1, "AA./...", player=0
    )
    assert game.legal_moves() == [(2, 0)]
    with pytest.raises(IllegalMoveError, match="only if, once played: matches"):
        game.play((0, 1))


def test_a_formula_can_name_the_counter_of_a_part_that_comes_later():
    rules, board = tiny(
        "A/B", move={"type": "act", "when": "not spilled"}, after=[{"type": "push"}]
    )
    game = rules.new_game(1, board)
    game.play((0, 0))
    assert game.over


def test_a_new_word_gives_way_to_a_ruleset_s_or_a_plugin_s_own():
    @dataclass
    class Mark(Effect):
        when: str

        def apply(self, turn):
            turn.create(3, ord(self.when) - ord("A") + 1)

    effects, counters = [{"type": "mark", "when": "C"}, {"type": "clear"}], {"x": 4, "empty": 3}
    more = {"effects": effects, "counters": counters, "scoring": {"match": "x * empty"}}
    rules, board = tiny("AAA.", plugins=[offering("effects", mark=Mark)], **more)
    result = rules.resolve(board)
    assert (text(result.board), result.score) == ("...C", 12)


def test_create_can_replace_a_tile_that_would_survive():
    tiles = {"A": {"becomes": "B"}, "B": {"matches": False}, "C": {}}
    for replace, end in [(False, "BBB"), (True, "BCB")]:
        create = {"type": "create", "rules": [{"tile": "C"}], "replace": replace}
        rules, board = tiny("AAA", tiles=tiles, effects=[{"type": "clear"}, create])
        assert text(rules.resolve(board).board) == end


def test_a_shuffle_moves_only_the_tiles_that_it_is_told_to():
    after = [{"type": "shuffle", "where": "y > 0"}]
    rules, board = tiny("ABCD/ABCD/CDAB/CDAB", move={"type": "swap"}, after=after)
    ends = {text(rules.resolve(board, seed).board) for seed in range(5)}
    assert len(ends) > 1 and all(end.startswith("ABCD/") for end in ends)


def test_an_override_appends_several_parts():
    more = [{"type": "hit", "when": 0}, {"type": "guard", "tile": "R"}]
    effects = rules_engine.load("candy", overrides={"effects.+": more}).as_dict()["effects"]
    assert effects[-2:] == more


def test_examples_fail_on_a_legal_move_a_layer_a_turn_and_a_board():
    example = {"moves": [[0, 0]], "illegal": [[1, 0]], "player": 0, "after": "../A."}
    example |= {"layers": {"ice": "1./.."}}
    rules, _ = tiny("../..", players="AB", move=PLACE, layers={"ice": ""}, examples=[example])
    messages = {p.key.split(".")[-1]: p.message for p in run_examples(rules)[0].failures}
    assert messages.keys() == {"illegal", "player", "after", "layers"}
    assert messages["after"].split("\n")[1:] == [
        "  expected  got", "  ..        A.  <", "  A.        ..  <",
    ]  # fmt: skip


HEAD = 'tiles = "AB"\nplayers = 2\n[board]\nwidth = 3\nheight = 2\n'


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            '[[after]]|type = "rewrite"|from = "ab"|to = "abb"',
            "the same size as `from`, which is 2x1",
        ),
        ('[[after]]|type = "rewrite"|from = "ab"|to = "ac"', "'c' is in neither"),
        ('[[detectors]]|type = "pattern"|shape = "a1"', "a tile is named by a letter of `legend`"),
        ('[[detectors]]|type = "pattern"|shape = "__"', "at least one tile"),
        ('[gravity]|type = "fall"|portals = [[0, 1, 0, 0]]', "this portal loops"),
        ('[gravity]|type = "fall"|portals = [[0, 1, 3, 0]]', "off the 3x2 board"),
        ('[scoring]|match = "x"', "x is about one cell: use it in a `where`"),
        ('[[after]]|type = "hit"|where = "size"', "size is about one match"),
        ('[[after]]|type = "hit"|where = "emty"', "did you mean 'empty'"),
        ('[[move]]|type = "place"|[[move]]', "type"),
        ('[move]|type = "place"|requires = "cleared"', "Use `matched` or `changed`"),
        ('[scoring]|step = "column(x)"', "unknown function 'column'"),
        ('[[after]]|type = "rewrite"|from = "_"|legend = { a = "AB" }|to = "a"', "several tiles"),
        ("[turns]|again = 1", "move for ever"),
        ('[move]|type = "act"|when = "not stuck"', "cannot depend on 'stuck'"),
        ('[move]|type = "shift"|wrap = true|merges = { A = "B" }', "never meet"),
        ('[counters]|n = { others = "n" }', "each = true"),
    ],
)
def test_a_misused_word_is_refused_at_its_line(tmp_path, lines, message):
    path = tmp_path / "game.toml"
    path.write_text(HEAD + lines.replace("|", "\n"))
    with pytest.raises(RulesetError, match=re.escape(message)) as caught:
        rules_engine.load(path)
    assert [problem.line for problem in caught.value.problems] == [6 + lines.count("|")]


def test_moves_that_cannot_be_told_apart_are_refused():
    with pytest.raises(RulesetError, match=r"move.1: \(0, 0\) would also be an earlier move"):
        tiny("..", move=[PLACE, {"type": "act"}])


def test_a_stuck_first_player_is_passed_over():
    more = {"move": PLACE | {"where": "beside(mine)"}, "turns": {"skip_stuck": True}}
    rules, board = tiny("AB..", players="AB", board={"layout": "AB.."}, **more)
    assert (rules.new_game().player, rules.new_game(board=board).legal_moves()) == (1, [(2, 0)])


def test_a_formula_reads_the_numbers_of_the_move():
    move = {"type": "shift", "unit": "board", "wrap": False, "where": "number(0) != 1"}
    spawn = {"type": "spawn", "where": "number(0) == 3 and x == 2", "weights": {"D": 1}}
    game = tiny(".A.", move=move, after=[spawn])[0].new_game(1, ".A.")
    assert game.legal_moves() == [(3,)]
    assert text(game.play((3,)).board) == "A.D"


def test_a_move_that_only_hits_has_changed_something():
    move = {"type": "act", "requires": "changed", "effects": [{"type": "hit", "where": "origin"}]}
    assert tiny(".A.", move=move)[0].new_game(1, ".A.").legal_moves() == [(1, 0)]


@pytest.mark.parametrize(
    ("row", "end"), [("ABBBBA", "AAAAAA"), ("ABABB.", "AAABB."), ("AA.BBB", "AA.BBB")]
)
def test_a_rewrite_repeats_a_mark(row, end):
    rules, board = tiny(
        row, detectors=[], after=[{"type": "rewrite", "from": "ab+a", "to": "aa+a"}]
    )
    assert text(rules.resolve(board).board) == end


def test_a_stuck_player_is_passed_over_after_the_host_s_change_too():
    move = PLACE | {"where": "x == 2 if player else x < 2"}
    game = tiny("...", players="AB", move=move, turns={"skip_stuck": True})[0].new_game()
    game.apply(put={(0, 0): "A", (1, 0): "A"})
    assert (game.over, game.player) == (False, 1)


@pytest.mark.parametrize("key", ["when", "where", "requires"])
def test_a_move_s_conditions_know_which_move_it_is(key):
    moves = [PLACE, {"type": "act", "number": 1, key: "move == 1"}]
    game = tiny("..", move=moves)[0].new_game()
    assert game.legal_moves() == [(0, 0), (1, 0), (0, 0, 1), (1, 0, 1)]
    game.play((0, 0, 1))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"move": PLACE | {"when": "number(0) == 2"}}, "'number' would always be 0"),
        ({"move": PLACE | {"when": "cleared"}}, "'cleared' would always be 0"),
        ({"move": PLACE | {"where": "placed"}}, "'placed' would always be 0"),
        ({"endings": [{"when": "coming('A')", "outcome": "lose"}]}, "only in search.hopeless"),
        ({"endings": [{"when": "rival(not stuck)", "outcome": "win"}]}, "rival.. cannot ask"),
        ({"after": [{"type": "hit", "where": "beside('.')"}]}, "write empty with no quotes"),
    ],
)
def test_a_name_is_refused_where_its_value_would_mislead(more, message):
    with pytest.raises(RulesetError, match=message):
        tiny("...", **{"players": 2, "move": PLACE, **more})


@pytest.mark.parametrize("move", [{"type": "hop", "when": 1}, [PLACE, {"type": "hop"}]])
def test_a_plugin_s_move_takes_the_blame_inside_the_engine_s_wrappers(move):
    class Hop(Move):
        def all_moves(self, board):
            return [(0,)]

        def is_legal(self, position, move):
            return True

        def apply(self, turn, move):
            raise KeyError("oops")

    game = tiny("..", move=move, plugins=[offering("moves", hop=Hop)])[0].new_game()
    with pytest.raises(PluginError, match="move 'hop' of plugin"):
        game.play((0,))


def test_total_adds_a_cell_formula_over_the_board():
    tiles = {"A": {"data": {"worth": 3}}, "B": {"data": {"worth": 40}}, "_": {"hole": True}}
    counters = {"worth": {"start": 'total(data("worth"))'}, "xs": {"start": "total(x)"}}
    rules, board = tiny("AB_.A", tiles=tiles, counters=counters, move=PLACE)
    assert rules.new_game(0, board).counters == {"worth": 46, "xs": 0 + 1 + 3 + 4}


def test_a_counter_can_roll_a_die():
    counters = {"die": {"turn": "1 + random(6)"}, "none": {"turn": "random(0)"}}
    rules, _ = tiny("." * 60, detectors=[], move=PLACE, counters=counters)
    game = rules.new_game(1)
    rolls = [game.play((x, 0)).counters for x in range(60)]
    assert {(roll["die"], roll["none"]) for roll in rolls} == {(n, 0) for n in range(1, 7)}
    assert [result.counters for _, _, result in game.replay()] == rolls
    with pytest.raises(RulesetError, match="only in a counter's updates"):
        tiny("A", scoring={"step": "random(6)"})


@pytest.mark.parametrize(("board", "winner"), [("CCC.B", 2), ("BB.CC", None), ("BBB.C", 1)])
def test_an_ending_can_compare_the_players_by_a_formula(board, winner):
    ending = {"when": "stuck", "outcome": "highest", "by": "count(mine)"}
    rules, _ = tiny(board, detectors=[], players="ABC", move=PLACE, endings=[ending])
    game = rules.new_game(0, board, player=0)
    game.play((board.index("."), 0))
    assert (game.over, game.winner) == (True, winner)


def test_a_kind_can_be_dealt_and_a_cluster_can_need_it():
    kinds, cluster = {"key": {"suffix": "*", "weight": 1}}, {"type": "cluster", "min": 2}
    rules, board = tiny("A A A B B* C*", cluster | {"holding": "key"}, kinds=kinds, move=PLACE)
    assert text(rules.resolve(board).board).split() == ["A", "A", "A", ".", ".", "C*"]
    assert len({rules.new_game(seed).preview[0] for seed in range(60)}) == 8


def test_a_rewrite_between_kinds_keeps_each_colour():
    kinds = {"one": {"suffix": "1"}, "two": {"suffix": "2"}}
    rewrite = {"type": "rewrite", "from": "a", "to": "b"}
    legends = [{"a": "one", "b": "A B C D"}, {"a": "two", "b": "one"}]
    rules, board = tiny("A2 B1 C2 D", kinds=kinds, after=[rewrite | {"legend": x} for x in legends])
    assert text(rules.resolve(board).board).split() == ["A1", "B", "C1", "D"]
    with pytest.raises(RulesetError, match="of those colours"):
        tiny("A", after=[rewrite | {"legend": {"a": "A", "b": "B C"}}])
