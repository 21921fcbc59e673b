// A teacher's own lesson, from its link to the class's chart.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandLine, IS_FIREFOX, newVisitor, until } from './harness.js';
import { DIALOG_SCREEN, storedCards } from './worlds.js';

const LESSON = `format = 1
title = "<i>Deer</i>"
seeds = [3]
world.map.size = 24
figures.herd = { take = "last", of = "deer" }

[[step]]
kind = "watch"
title = "Look"
until = 2
charts = ["deer"]
findings = [{ say = "There are {herd} deer." }]

[[step]]
kind = "explain"
title = "Why"
question = "Why so many?"
`;

/** Types in the field under a question. */
async function answer(visitor, question, text) {
	const { x, y } = await visitor.sees(question);
	const { width, height } = visitor.page.viewportSize();
	await visitor.page.mouse.click(x * width, y * height + 32);
	await visitor.frames(3);
	await visitor.page.keyboard.type(text, { delay: 40 });
}

test('a lesson opens from its link, survives a reload, is handed in and goes on the class\'s chart', async (t) => {
	const [folder, downloads] = await Promise.all([1, 2].map(() => mkdtemp(join(tmpdir(), 'weald-lesson-'))));
	const visitor = await newVisitor(t, { ...DIALOG_SCREEN, downloadsPath: downloads });
	t.after(() => Promise.all([folder, downloads].map((path) => rm(path, { recursive: true }))));
	const { page } = visitor;
	const weald = (...words) => execFileSync(commandLine(), ['lesson', 'mine.toml', ...words], { cwd: folder, encoding: 'utf8' });
	await writeFile(join(folder, 'mine.toml'), LESSON);
	const [finding] = JSON.parse(weald('--json')).lessons[0].steps[0].findings;

	await visitor.open(weald('--link', visitor.site).trim());
	await visitor.press('Run to year 2');
	assert.equal((await visitor.sees(/^There are/)).text, finding);
	await visitor.press('Next');
	await until('the lesson is stored', async () => (await storedCards(page))[0]?.notes?.includes('Deer'));
	await answer(visitor, /^Why so many/, 'grass');
	await visitor.frames(3);

	// With no wait for an autosave.
	await page.reload();
	await visitor.sees(/^Why so many/);
	await visitor.press('Next');
	await answer(visitor, /^What is your name/, 'me');
	await visitor.press('Save my work');
	const saved = await until('it is downloaded', async () => {
		const [file] = await readdir(downloads);
		const text = file && (await readFile(join(downloads, file), 'utf8').catch(() => ''));
		return text?.endsWith('</html>\n') && text;
	});
	assert.ok([finding, '>grass<', '&lt;i&gt;Deer'].every((part) => saved.includes(part)), saved);
	assert.equal((await storedCards(page)).length, 1);

	// Only Chromium can be made to drop real files.
	if (IS_FIREFOX) return;
	await writeFile(join(folder, 'me.html'), saved);
	[4, 5].forEach((seed) => weald('--seed', String(seed), '--hand-in', `${seed}.html`));
	const devtools = await visitor.context.newCDPSession(page);
	const data = { items: [], files: [join(folder, 'me.html'), join(folder, '4.html')], dragOperationsMask: 1 };
	for (const type of ['dragEnter', 'dragOver', 'drop']) {
		await devtools.send('Input.dispatchDragEvent', { type, x: 400, y: 100, data });
	}
	await visitor.sees(/2 students$/);
	const [chooser] = await Promise.all([page.waitForEvent('filechooser'), visitor.press('Add files')]);
	await chooser.setFiles([join(folder, '4.html'), join(folder, '5.html')]);
	await visitor.sees(/3 students$/);
});
