// The globe's shaders, under WebGL.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SCREEN, difference, newVisitor } from './harness.js';

const MIDDLE = { x: SCREEN.width / 2, y: SCREEN.height / 2 };

// Clear of the panels and of the globe.
function showsSpace(image) {
	const at = (Math.round(image.height * 0.4) * image.width + Math.round(image.width * 0.9)) * 4;
	return image.data[at + 1] < 50;
}

test('a torus opens on a globe that turns, and a key goes down to the ground', async (t) => {
	const visitor = await newVisitor(t);
	const { keyboard, mouse } = visitor.page;
	await visitor.open('?size=48&set=map.torus=true&tick=30&speed=0');
	const globe = await visitor.picture('the globe is drawn');
	assert.ok(showsSpace(globe));

	await mouse.move(MIDDLE.x, MIDDLE.y);
	await mouse.down();
	await mouse.move(MIDDLE.x + 80, MIDDLE.y, { steps: 2 });
	await mouse.up();
	await visitor.picture('it has turned', (image) => showsSpace(image) && difference(globe, image) > 0.2);

	await keyboard.press('o');
	await visitor.picture('the ground fills the window', (image) => !showsSpace(image));
});
