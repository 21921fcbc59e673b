// The web export, as a visitor meets it. Run with `cargo xtask test browser`.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { IS_FIREFOX, ROOT, SCREEN, difference, native, newVisitor, until } from './harness.js';

const MIDDLE = { x: SCREEN.width / 2, y: SCREEN.height / 2 };
const PAUSED = '?seed=7&size=48&tick=30&speed=0';

test('the browser reaches the native hash, with seeds that JSON would round', async (t) => {
	const visitor = await newVisitor(t);
	for (const [seed, tick] of [['18446744073709551615', '10800'], ['9007199254740993', '300']]) {
		await visitor.open(`?seed=${seed}&tick=${tick}&frames=2&json=1&fbclid=added-by-someone-else`);
		const [report, expected] = [await visitor.report(), native('--seed', seed, '--ticks', tick)];
		assert.deepEqual([report.seed, report.tick, report.hash], [seed, Number(tick), expected.hash]);
		assert.ok(report.animals_drawn > 0);
	}
});

test('the valley reaches the native hash', async (t) => {
	const visitor = await newVisitor(t);
	await visitor.open('?world=valley&seed=3&tick=3000&frames=2&json=1');
	const report = await visitor.report();
	assert.equal(report.hash, native('--world', 'valley', '--seed', '3', '--ticks', '3000').hash);
	assert.ok(report.animals_drawn > 0);
});

test('the first view takes less than 20 MB, gzipped', async (t) => {
	const visitor = await newVisitor(t, { viewport: { width: 480, height: 320 }, unseen: true });
	await visitor.open('');
	await until('the first world is on screen', () => visitor.page.evaluate(() => askForHandover !== null));
	let bytes = 0;
	for (const file of visitor.served) bytes += gzipSync(await readFile(join(ROOT, 'dist/web', file))).length;
	t.diagnostic(`${(bytes / 1e6).toFixed(1)} MB in ${visitor.served.size} files`);
	assert.ok(visitor.served.has('index.pck') && bytes < 20e6);
});

test('a loading bar shows until the engine has arrived', async (t) => {
	const visitor = await newVisitor(t);
	const held = new Promise((resolve) => visitor.page.route('**/index.side.wasm', resolve));
	await visitor.open('?size=24&frames=1&json=1');
	await until('the bar moves', () => visitor.page.locator('#bar').evaluate((bar) => bar.value > 0));
	assert.ok(await visitor.page.locator('#bar').isVisible());
	await (await held).continue();
	await visitor.report();
});

test('the mouse selects, pans and zooms, and a reload shows the same place', async (t) => {
	const visitor = await newVisitor(t);
	const { mouse } = visitor.page;
	await visitor.open(PAUSED);
	const opened = await visitor.picture('the world is drawn');

	// The viewer opens with an animal's feet in the middle.
	await mouse.click(MIDDLE.x, MIDDLE.y - 10);
	const selected = await visitor.picture('the animal is ringed', (now) => difference(opened, now) > 0.002);

	const shift = { x: 80, y: 40 };
	await mouse.move(MIDDLE.x, MIDDLE.y);
	await mouse.down();
	await mouse.move(MIDDLE.x + shift.x, MIDDLE.y + shift.y, { steps: 4 });
	// Coming to a stop first, so that the view is not flung.
	await visitor.frames(20);
	await mouse.up();
	const panned = await visitor.picture('the view follows', (now) => difference(selected, now, shift) < 0.05);

	await mouse.wheel(0, 300);
	await visitor.picture('the view zooms', (now) => difference(panned, now) > 0.1);

	await visitor.page.reload();
	await visitor.picture('the first view is back', (now) => difference(opened, now) < 0.002);
});

test('a finger pans', { skip: IS_FIREFOX && 'only Chromium can be sent a moving finger' }, async (t) => {
	const visitor = await newVisitor(t, { hasTouch: true });
	await visitor.open(PAUSED);
	const opened = await visitor.picture('the world is drawn');
	const screen = await visitor.context.newCDPSession(visitor.page);
	const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });

	const shift = { x: -80, y: 40 };
	await touch('touchStart', MIDDLE);
	for (const part of [0.5, 1]) {
		await touch('touchMove', { x: MIDDLE.x + shift.x * part, y: MIDDLE.y + shift.y * part });
	}
	await visitor.frames(20);
	await touch('touchEnd');
	await visitor.picture('the view follows', (now) => difference(opened, now, shift) < 0.05);
});

test('a bad link is explained, and nothing panics', async (t) => {
	const visitor = await newVisitor(t);
	for (const [query, cause] of [['seed=-1', 'seed'], ['size=999999999999', 'size'], ['world=atlantis', 'atlantis']]) {
		await visitor.open(`?${query}`);
		await visitor.page.locator('#restart').waitFor();
		assert.match(await visitor.page.locator('#status').textContent(), new RegExp(cause));
		assert.equal(visitor.errors.splice(0).length, 1);
	}
});
