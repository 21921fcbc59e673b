// Worlds that a visitor keeps in their browser. Run with `cargo xtask test browser`.

import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { IS_FIREFOX, newVisitor, until } from './harness.js';
import { CODE, DIALOG_SCREEN, keptTick, press, storedCards } from './worlds.js';

const SMALL = { viewport: { width: 480, height: 320 }, unseen: true };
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
	await visitor.open(`?code=${CODE}&tick=100&speed=0`);
	// The world is founded under today's rules, which its own code names.
	await until('the address has the code alone', () => /\?code=[\w-]+$/.test(visitor.page.url()));
	assert.ok(visitor.page.url().includes(CODE.slice(4, 10)));
	await press(visitor, 'Copy link');
	const copied = await visitor.pasteElsewhere();
	assert.equal(copied, `${visitor.page.url()}&tick=100`);
});

test('a tab that a newer one has taken over from says so until it is reloaded', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	const says = async (page) => (await visitor.screen(page)).some(({ text }) => text.includes('stopped saving'));
	await visitor.open(`?code=${CODE}&speed=0`);
	await until('it is autosaved', async () => (await storedCards(visitor.page)).length === 1);
	assert.ok(!(await says(visitor.page)));

	const newer = await visitor.context.newPage();
	await newer.goto(`${visitor.site}?speed=0`);
	await until('the newer tab has the world', () => newer.url().includes('code='));
	await newer.close();
	await visitor.page.bringToFront();
	await visitor.sees(/stopped saving/);
	// Longer than any passing notice stays.
	await sleep(12_000);
	assert.ok(await says(visitor.page));

	await visitor.page.reload();
	await visitor.sees(/^Deer/);
	await sleep(2000);
	assert.ok(!(await says(visitor.page)));
});

test('a painting that is dropped on the page makes a world, which survives a reload', async (t) => {
	const visitor = await newVisitor(t, { ...SMALL, unseen: false });
	await visitor.open('?size=24&speed=0');
	await visitor.sees(/^Deer/);
	await drop(t, visitor, 'Otter pond.png', paintPond());
	const card = await until('it is kept', async () => (await storedCards(visitor.page))[0]);
	assert.equal(card.name, 'Otter pond');

	await visitor.open('?speed=0');
	await visitor.sees(/^Deer/);
	await visitor.page.keyboard.press('0');
	await visitor.page.keyboard.press('h');
	const isBlue = ({ data, width, height }) => {
		const at = 4 * ((height / 2) * width + width / 2);
		return data[at + 2] > data[at] + 30;
	};
	await visitor.picture('the pond is in the middle of the map', isBlue);
});

/** A meadow with a wood along one side and a large pond in its middle. */
function paintPond() {
	const picture = new PNG({ width: 200, height: 120 });
	for (let at = 0; at < 200 * 120; at++) {
		const [x, y] = [at % 200, Math.floor(at / 200)];
		const colour = Math.hypot(x - 100, y - 60) < 30 ? [0, 0, 255] : x < 40 ? [0, 100, 0] : [124, 252, 0];
		picture.data.set([...colour, 255], 4 * at);
	}
	return PNG.sync.write(picture);
}

/** Chromium gives a page only dropped files that are on disk, and Firefox cannot be sent those. */
async function drop(t, visitor, name, bytes) {
	if (IS_FIREFOX) {
		return visitor.page.evaluate(([name, bytes]) => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
			document.getElementById('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer }));
		}, [name, [...bytes]]);
	}
	const folder = await mkdtemp(join(tmpdir(), 'weald-painting-'));
	t.after(() => rm(folder, { recursive: true }));
	await writeFile(join(folder, name), bytes);
	const tools = await visitor.context.newCDPSession(visitor.page);
	const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
	for (const type of ['dragEnter', 'dragOver', 'drop']) {
		await tools.send('Input.dispatchDragEvent', { type, x: 240, y: 160, data });
	}
}
