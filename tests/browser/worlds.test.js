// Worlds that a visitor keeps in their browser. Run with `cargo xtask test browser`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newVisitor, until } from './harness.js';
import { CODE, DIALOG_SCREEN, keptTick, press, storedCards } from './worlds.js';

const SMALL = { viewport: { width: 480, height: 320 } };
const YEAR = 10_800;

test('a linked world is autosaved, and survives a closed tab to the tick', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	await visitor.open(`?code=${CODE}&tick=1000&speed=0`);
	await until('the address has the code alone', () => /\?code=[\w-]+$/.test(visitor.page.url()));
	const address = visitor.page.url();
	await until('it is autosaved', async () => (await storedCards(visitor.page))[0]?.tick === 1000);

	// The tab closes at once, without waiting for this to be autosaved.
	await visitor.page.keyboard.press('[');
	await until('it has gone back a month', async () => (await keptTick(visitor.page)) === '100');
	const closing = visitor.page;
	await closing.goto('about:blank');
	visitor.page = await visitor.context.newPage();
	await closing.close();

	await visitor.open('?speed=0');
	await until('the same world is back', () => visitor.page.url() === address);
	await visitor.frames(20);
	assert.equal(await keptTick(visitor.page), '100');
});

test('a bad link is explained, and aborts nothing', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	const links = {
		'?code=0010-1G2D-B24F': /typo/,
		'?size=8192&set=species.deer.founders=1&set=species.wolf.founders=1': /too large for a browser/,
		'?load=/nowhere': /cannot read/,
	};
	for (const [link, cause] of Object.entries(links)) {
		await visitor.open(link);
		await until(`${link} is refused`, () => visitor.errors.some((error) => cause.test(error)));
		visitor.errors = visitor.errors.filter((error) => !cause.test(error));
	}
});

test('after eight hidden hours the page responds, and catches up by at most a year', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	await visitor.open(`?code=${CODE}`);
	const before = Number(await until('the world is kept', () => keptTick(visitor.page)));
	// A hidden tab gets no frames, so all that it can notice is that the clocks have moved on.
	await visitor.page.evaluate((gap) => {
		for (const clock of [Date, performance]) {
			const now = clock.now.bind(clock);
			clock.now = () => now() + gap;
		}
	}, 8 * 3_600_000);
	const gained = async () => Number(await keptTick(visitor.page)) - before;
	await until('it has caught up', async () => (await gained()) >= YEAR);
	await visitor.frames(10);
	assert.ok((await gained()) < 1.2 * YEAR);
	assert.deepEqual(visitor.errors, []);
});

test('"Copy link" gives an address with the code and the tick', async (t) => {
	const visitor = await newVisitor(t, DIALOG_SCREEN);
	await visitor.context.grantPermissions(['clipboard-read', 'clipboard-write']);
	await visitor.open(`?code=${CODE}&tick=100&speed=0`);
	// The world is founded under today's rules, which its own code names.
	await until('the address has the code alone', () => /\?code=[\w-]+$/.test(visitor.page.url()));
	assert.ok(visitor.page.url().includes(CODE.slice(4, 10)));
	await press(visitor, 'Copy link');
	const copied = await until('it is copied', () => visitor.page.evaluate(() => navigator.clipboard.readText()));
	assert.equal(copied, `${visitor.page.url()}&tick=100`);
});
