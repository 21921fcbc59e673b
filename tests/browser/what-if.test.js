// Asking "what if?" in a browser, which has one thread.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandLine, newVisitor, until } from './harness.js';
import { DIALOG_SCREEN, keptTick, press, storedCards } from './worlds.js';

test('a branch is compared and tried, and survives a reload, a link and the command line', async (t) => {
	const folder = await mkdtemp(join(tmpdir(), 'weald-schedule-'));
	const visitor = await newVisitor(t, { ...DIALOG_SCREEN, downloadsPath: folder });
	t.after(() => rm(folder, { recursive: true }));
	const { page } = visitor;
	await visitor.open('?seed=7&size=24&tick=100&speed=0');
	await visitor.press('What if?');
	await visitor.press('…there were no wolves?');
	await until('it runs', async () => Number(await keptTick(page)) > 400);
	await page.keyboard.press('Space');
	await visitor.frames(6);
	const tick = await keptTick(page);

	await visitor.sees(/“Without wolves” has no wolves/);
	await visitor.press('Try 20 times');
	await visitor.sees(/^[1-9]\d* of 20/);
	assert.equal(await keptTick(page), tick);

	await until('it is stored', async () => (await storedCards(page))[0]?.population.wolf === 0);
	await visitor.open('?speed=0');
	await until('the same moment is back', async () => (await keptTick(page)) === tick);

	await visitor.press('More about “Without wolves”');
	await visitor.press('Export schedule');
	await visitor.sees(/Downloading without-wolves\.toml/);
	await visitor.press('Done');
	// Firefox tells of no download, and Chromium gives the file a name of its own.
	const schedule = await until('it is downloaded', async () => {
		const [file] = await readdir(folder);
		return file && readFile(join(folder, file), 'utf8').catch(() => '');
	});
	await writeFile(join(folder, 'without-wolves.toml'), schedule);
	const [, command] = schedule.match(/# +weald (.*)/);
	const native = JSON.parse(execFileSync(commandLine(), [...command.split(' '), '--json'], { cwd: folder }));

	await press(visitor, 'Copy link');
	const link = await visitor.pasteElsewhere();
	await visitor.open(`${link}&frames=3&json=1`);
	const report = await visitor.report();
	assert.deepEqual([report.tick, report.hash, report.population.wolf], [Number(tick), native.hash, 0]);
});
