// The sheets that the page fetches only for a world that needs them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newVisitor } from './harness.js';

const FOREST = '?size=24&frames=2&json=1';
const HARES = ['female=hare', 'male=hare', 'young=leveret'].map((look) => `&set=species.deer.look.${look}`).join('');

test('a world fetches the sheets of its own animals, and the forest fetches none', async (t) => {
	const visitor = await newVisitor(t);
	const models = new Set();
	visitor.page.on('request', (request) => {
		const [, model] = request.url().match(/\/sprites\/\w+-(\w+)_\d+\.webp$/) ?? [];
		if (model) models.add(model);
	});
	await visitor.open(FOREST);
	assert.ok((await visitor.report()).animals_drawn > 0);
	assert.deepEqual([...models], []);

	await visitor.open(`${FOREST}${HARES}&set=species.wolf.look.young=fox_cub`);
	assert.ok((await visitor.report()).animals_drawn > 0);
	assert.deepEqual([...models].sort(), ['fox_cub', 'hare', 'leveret']);
});

test('a sheet that cannot be fetched is named', async (t) => {
	const visitor = await newVisitor(t);
	await visitor.page.route('**/*-leveret_0.webp', (route) => route.fulfill({ status: 404, body: 'Not found' }));
	await visitor.open(FOREST + HARES);
	await visitor.page.locator('#restart').waitFor();
	assert.match(await visitor.page.locator('#status').textContent(), /leveret_0\.webp.*404/);
	// Beside the viewer's line, the browser logs the request.
	const others = visitor.errors.splice(0).filter((line) => !/404/.test(line));
	assert.deepEqual(others, []);
});
