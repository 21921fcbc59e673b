// Asking "what if?" in a browser, which has one thread.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { commandLine, newVisitor, until } from './harness.js';
import { DIALOG_SCREEN, keptTick, press, storedCards } from './worlds.js';

// Where the viewer has them on that screen.
const BUTTONS = { 'What if?': [75, 497], 'No wolves': [790, 128], 'Try 20 times': [655, 384], 'More': [927, 511] };
// The end of the deer's chart, which only the trials reach.
const FUTURE = { x: 230, y: 312, width: 55, height: 66 };

async function click(visitor, button) {
	await visitor.page.mouse.click(...BUTTONS[button]);
	await visitor.frames(6);
}

/** How many pixels of that part of the chart have the deer's orange in them. */
async function bandPixels(visitor) {
	const { data } = PNG.sync.read(await visitor.page.screenshot({ clip: FUTURE }));
	return data.filter((red, index) => index % 4 === 0 && red > data[index + 2] + 35).length;
}

test('a branch is compared and tried, and survives a reload, a link and the command line', async (t) => {
	const visitor = await newVisitor(t, DIALOG_SCREEN);
	const { page } = visitor;
	await visitor.context.grantPermissions(['clipboard-read', 'clipboard-write']);
	await visitor.open('?seed=7&size=24&tick=100&speed=0');
	await visitor.picture('the world is drawn');
	await click(visitor, 'What if?');
	await page.mouse.click(...BUTTONS['No wolves']);
	await until('it runs', async () => Number(await keptTick(page)) > 400);
	await page.keyboard.press('Space');
	await visitor.frames(6);
	const tick = await keptTick(page);

	await click(visitor, 'Try 20 times');
	await until('a trial joins the bands', async () => (await bandPixels(visitor)) > 20);
	assert.equal(await keptTick(page), tick);

	await until('it is stored', async () => (await storedCards(page))[0]?.population.wolf === 0);
	await visitor.open('?speed=0');
	await until('the same moment is back', async () => (await keptTick(page)) === tick);
	await visitor.picture('the branch is drawn');

	await click(visitor, 'More');
	const download = page.waitForEvent('download');
	for (const key of ['Tab', 'Tab', 'Enter', 'Escape']) {
		await page.keyboard.press(key);
		await visitor.frames(3);
	}
	const folder = await mkdtemp(join(tmpdir(), 'weald-schedule-'));
	t.after(() => rm(folder, { recursive: true }));
	await (await download).saveAs(join(folder, 'without-wolves.toml'));
	const [, command] = (await readFile(join(folder, 'without-wolves.toml'), 'utf8')).match(/# +weald (.*)/);
	const native = JSON.parse(execFileSync(commandLine(), [...command.split(' '), '--json'], { cwd: folder }));

	await press(visitor, 'Copy link');
	const link = await until('it is copied', () => page.evaluate(() => navigator.clipboard.readText()));
	await visitor.open(`${link}&frames=3&json=1`);
	const report = await visitor.report();
	assert.deepEqual([report.tick, report.hash, report.population.wolf], [Number(tick), native.hash, 0]);
});
