// Prints how long each step of a lesson keeps a student waiting. LESSON names it, as a link would.

import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { newVisitor } from './harness.js';

test('waits', async (t) => {
	// A graphics card would draw while the page's thread works, so nothing is drawn in software.
	const visitor = await newVisitor(t, { viewport: { width: 1280, height: 720 }, unseen: true });
	const { page } = visitor;
	await visitor.open(`?seed=1#lesson=${process.env.LESSON ?? 'st-matthew'}`);
	while (true) {
		const [, place, last] = (await visitor.sees(/^\d+ of \d+ /)).text.match(/^(\d+) of (\d+)/);
		if (place === last || place === process.env.LAST_STEP) break;
		const screen = await visitor.screen();
		const kind = screen.findIndex(({ text }) => /^(Predict|Explain|Intervene)$/.test(text));
		if (kind >= 0) {
			// The first choice, or else the field, lies just under the last of the question's words.
			const back = screen.findIndex(({ text }) => text === 'Back');
			const { x, y, button } = screen.slice(kind + 4, back).find((found, at, all) => found.button || /[?.…]$/.test(found.text) && found.x > 0.3 && !all[at + 1]?.button);
			await page.mouse.click(x * 1280, y * 720 + (button ? 0 : 42));
			await visitor.frames(3);
			if (!button) await page.keyboard.type('100', { delay: 60 });
		}
		const run = screen.find(({ text }) => text.startsWith('Run to'));
		if (run) {
			await visitor.press(run.text);
			const began = Date.now();
			while (!(await visitor.screen()).some(({ text }) => text === 'Next')) await sleep(500);
			console.log(`step ${place}, ${run.text}: ${((Date.now() - began) / 1000).toFixed(0)} s`);
		}
		if (screen[kind]?.text === 'Intervene') await visitor.sees(/^Do it$/);
		await visitor.press(screen[kind]?.text === 'Intervene' ? 'Do it' : 'Next');
		await visitor.sees(new RegExp(`^${Number(place) + 1} of `));
	}
});
