// The worlds that a visitor keeps, and the dialog that lists them.

// Seed 77 at size 48. A code keeps opening under later rules.
export const CODE = '0010-1G2D-B24E';
export const DIALOG_SCREEN = { viewport: { width: 960, height: 540 } };

// Where the Worlds dialog has them on that screen, with one world in the list.
const BUTTONS = { 'Copy link': [595, 274], 'Rename': [705, 231], 'Enter a code': [572, 359] };

/** Opens the Worlds dialog and presses one of its buttons. */
export async function press(visitor, button) {
	await visitor.frames(3);
	await visitor.page.keyboard.press('l');
	await visitor.frames(8);
	await visitor.page.mouse.click(...BUTTONS[button]);
	await visitor.frames(4);
}

/** The tick of the world that is kept, which the viewer notes whenever the tab is shown or hidden. */
export function keptTick(page) {
	return page.evaluate(() => {
		localStorage.removeItem('weald.bookmark');
		document.dispatchEvent(new Event('visibilitychange'));
		const tick = localStorage.getItem('weald.bookmark')?.split(' ')[1];
		localStorage.removeItem('weald.bookmark');
		return tick;
	});
}

/** The card of each world's autosave, as the browser has it on disk. */
export function storedCards(page) {
	return page.evaluate(async () => {
		const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
		const database = await answer(indexedDB.open('/userfs'));
		const files = () => database.transaction('FILE_DATA').objectStore('FILE_DATA');
		const paths = (await answer(files().getAllKeys())).filter((path) => /\/worlds\/\d+\/card\.json$/.test(path));
		const cards = await Promise.all(paths.map((path) => answer(files().get(path))));
		database.close();
		return cards.map((file) => JSON.parse(new TextDecoder().decode(file.contents)));
	});
}
