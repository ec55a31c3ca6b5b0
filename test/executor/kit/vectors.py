"""Writes the expected results for format.test.ts and rng.test.ts. Needs Python 3.11 or later.

    python3 test/executor/kit/vectors.py
"""
import json
import random
from pathlib import Path

draw = random.Random(1)


def write(name, rows):
    lines = (json.dumps(row, ensure_ascii=False, separators=(',', ':')) for row in rows)
    Path(__file__).with_name(name).write_text('\n'.join(lines) + '\n', encoding='utf-8')


def spec(types, precisions, z):
    """A spec for Showwork, and the same with Python's flag for zero without a minus sign."""
    kind = draw.choice(types)
    head = draw.choice([''] * 6 + ['<', '>', '^', '=', '*^', '0=', '0>', '😀<']) + draw.choice(['', '', '+', '-', ' '])
    tail = draw.choice(['', '', '', '#']) + draw.choice(['', '', '', '9', '08', '013'])
    tail += draw.choice(['', '_'] if kind in list('boxX') else ['', ',', '_'])
    tail += draw.choice(precisions if kind or not z else precisions[1:]) + kind
    return head + tail, head + z + tail


def formats():
    floats = [0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.375, 0.405, 0.15, 1.005, 2.675, -0.004, 9.995, 99.5, 999999.5, 1e-4,
              9.9999e-5, 1e-5, 1e15, 1e16, 1e21, 1e22, 1e23, 1.5e300, 5e-324, 2.2250738585072014e-308, 1234567.891]
    floats += [draw.randint(-999, 999) / draw.choice([8, 64, 1000]) for _ in range(15)]
    floats += [draw.uniform(-1, 1) * 10 ** draw.randint(-12, 25) for _ in range(15)]
    for value in floats:
        specs = [(s, 'z' + s) for s in ['.0f', '.2f', '.0%', '.1%', '.3g', '.2e', '.3']]
        specs += [spec([*'eEfFgG%', ''], ['', '.0', '.1', '.2', '.5', '.17', '.30'], 'z') for _ in range(14)]
        yield ['number', repr(value), [[ours, format(value, theirs)] for ours, theirs in specs]]
    for value in [0, 7, -42, 255, 1797, -1234567, 2**53 - 1, 2**70, -(10**30) - 1, 3**90]:
        specs = [spec([*'ddboxX', ''], [''], '') for _ in range(24)] + [(s, s) for s in [',.0f', '.2e', '.3g']]
        for kind in ['number', 'bigint'] if float(value) == value else ['bigint']:
            yield [kind, str(value), [[ours, format(value, theirs)] for ours, theirs in specs]]
    yield ['string', 'a😀c', [[s, format('a😀c', s)] for s in ['s', '6', '>6', '*^8', '.2s', '<2']]]


def streams():
    calls = [['random'], ['uniform', -2.5, 7], ['gauss'], ['gauss', 10, 2], ['gauss'], ['choice', 'a😀bcd'],
             ['randint', 1, 6], ['randint', 5, 5], ['randint', -8, 7], ['randint', 1, 2**32 - 1], ['randint', 1, 2**32],
             ['randint', 0, 10**15], ['randint', 1 - 2**53, 2**53 - 1], ['randint', '-5', str(2**96)], ['shuffle', 9],
             ['sample', 21, 5], ['sample', 22, 5], ['sample', 85, 6], ['sample', 86, 6], ['sample', 277, 22],
             ['sample', 278, 22], ['sample', 4, 4], ['sample', 4, 0], ['skip', 2000], ['random']]
    for seed in [0, 1, 3, 42, -42, 2**31, 2**32 - 1, 2**32, 2**53 - 1, 2**64 + 5, -(10**40)]:
        source = random.Random(seed)
        yield [str(seed), [[name, args, call(source, name, args)] for name, *args in calls]]


def call(source, name, args):
    if name == 'skip':
        return [source.random() for _ in range(args[0])][-1]
    if name == 'sample':
        return source.sample(range(args[0]), args[1])
    if name == 'shuffle':
        items = list(range(args[0]))
        source.shuffle(items)
        return items
    if name == 'randint' and isinstance(args[0], str):
        return str(source.randint(*map(int, args)))
    return getattr(source, name)(*args)


write('format.jsonl', formats())
write('rng.jsonl', streams())
