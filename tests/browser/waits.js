// Prints how long each step of a lesson keeps a student waiting. LESSON names it as a link would, and LAST_STEP ends it early.
// After `cargo xtask test browser`: LESSON=boreal CHROMIUM=$(command -v chromium) node tests/browser/waits.js

import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { newVisitor } from './harness.js';

test('waits', async (t) => {
	// A graphics card would draw while the page's thread works, so nothing is drawn in software.
	const visitor = await newVisitor(t, { viewport: { width: 1280, height: 720 }, unseen: true });
	const { page } = visitor;
	await visitor.open(`?seed=1#lesson=${process.env.LESSON ?? 'st-matthew'}`);
	const tools = await visitor.context.newCDPSession(page);
	await tools.send('Performance.enable');
	const clocks = async () => {
		const { metrics } = await tools.send('Performance.getMetrics');
		return [Date.now() / 1000, metrics.find(({ name }) => name === 'ThreadTime').value];
	};
	while (true) {
		const [, place, last] = (await visitor.sees(/^\d+ of \d+ /)).text.match(/^(\d+) of (\d+)/);
		if (place === last || place === process.env.LAST_STEP) break;
		const screen = await visitor.screen();
		const kind = screen.findIndex(({ text }) => /^(Predict|Explain|Intervene)$/.test(text));
		if (kind >= 0) {
			// The step's kind is followed by its title and two buttons. A field lies just under its question.
			const body = screen.slice(kind + 4, screen.findIndex(({ text }) => text === 'Back'));
			const { x, y, button } = body.find(({ button }) => button) ?? body.findLast(({ text }) => /[?.]$/.test(text));
			await page.mouse.click(x * 1280, y * 720 + (button ? 0 : 42));
			await visitor.frames(3);
			if (!button) await page.keyboard.type('100', { delay: 60 });
		}
		const run = screen.find(({ text }) => text.startsWith('Run to'));
		if (run) {
			await visitor.press(run.text);
			const began = await clocks();
			while (!(await visitor.screen()).some(({ text }) => text === 'Next')) await sleep(500);
			const [waited, worked] = (await clocks()).map((now, at) => Math.round(now - began[at]));
			console.log(`step ${place}, ${run.text}: ${waited} s, with ${worked} s of processor time`);
		}
		await visitor.press(screen[kind]?.text === 'Intervene' ? 'Do it' : 'Next');
		await visitor.sees(new RegExp(`^${Number(place) + 1} of `));
	}
});
