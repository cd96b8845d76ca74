"""One client's long request holds up no other client."""

import select
import unittest
from concurrent.futures import ThreadPoolExecutor

from serving import ServiceTest, request

# A service that did one thing at a time could answer a few requests before the long one began.
MANY = 5


class Concurrency(ServiceTest):
    def answers_before(self, busy, ask):
        """How often `ask` is answered before the busy client has its reply."""
        count = 0
        while not select.select([busy.socket], [], [], 0)[0]:
            ask()
            count += 1
        self.assertIn("result", busy.receive())
        return count

    def test_a_world_answers_while_rules_load(self):
        rule = '[effect_{}]\ntype = "Make_Content"\nvalue = 1\n'
        (self.folder / "long.ruleset").write_text("".join(map(rule.format, range(40_000))))
        self.serve("--data", self.folder)
        busy, other = self.client(), self.client()
        world = other("world.new")
        busy.send(request("world.new", {"plugins": ["long"]}, id=1))
        count = self.answers_before(
            busy, lambda: other("world.effect", world=world, effect="Turn_Years")
        )
        self.assertGreater(count, MANY)

    def test_a_ping_is_answered_while_a_long_message_is_read(self):
        self.serve()
        busy, other = self.client(), self.client()
        facts = [{"fact": "world.turn"}] * 150_000
        busy.send(request("world.set", [busy("world.new"), facts], id=1))
        # Even one thread could answer between any two of the message's 220 pieces.
        self.assertGreater(self.answers_before(busy, lambda: other("service.ping")), 220 + MANY)

    def test_the_status_is_given_while_the_computer_players_move(self):
        game = "--people", 1, "--players", 24, "--size", "120x80", "--level", "hard", "--no-save"
        self.serve(*game, "--operator-token", "secret")
        busy, other = self.client("secret"), self.client()
        counts = []
        for _ in range(10):
            busy.send(request("game.edit", {"command": "end"}, id=1))
            counts.append(self.answers_before(busy, lambda: other("game.status")))
        self.assertGreater(max(counts), MANY)
        self.assertEqual(other("game.status")["turn"], 11)

    def test_the_status_is_never_older_than_a_notification(self):
        self.serve("--people", 2, "--players", 2, "--no-save")
        first, second = self.client(), self.client()
        first("game.join")
        second("game.join")
        for _ in range(10):
            first("game.command", command="end")
            first.pushed.clear()
            second.send(request("game.command", {"command": "end"}))
            self.assertEqual(first.await_push("game.turn")["turn"], first("game.status")["turn"])

    def test_clients_at_once_get_what_each_would_alone(self):
        self.serve()

        def play(seed):
            host = self.client()
            world = host("world.new", seed=seed, plugins=["old-ways"])
            host("world.add_player", world=world, player=1)
            host("world.add_city", world=world, city=1, owner=1)
            facts = [{"fact": "world.turn"}, {"fact": "city.size", "subject": 1, "value": 5}]
            host("world.set", world=world, facts=facts)
            for _ in range(3):
                host("world.reload", world=world)
                host("world.advance_discoveries", world=world, days=100_000)
                host("world.take_outcomes", world=world)
            state = host("world.save", world=world)
            host.close()
            return state

        with ThreadPoolExecutor(6) as threads:
            together = list(threads.map(play, range(6)))
        self.assertEqual(together, [play(seed) for seed in range(6)])


if __name__ == "__main__":
    unittest.main()
