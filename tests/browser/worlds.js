// The worlds that a visitor keeps, and the dialog that lists them.

// Seed 77 at size 48. A code keeps opening under later rules.
export const CODE = '0010-1G2D-B24E';
export const DIALOG_SCREEN = { viewport: { width: 960, height: 540 }, unseen: true };

/** Opens the Worlds dialog and presses one of its buttons. */
export async function press(visitor, button) {
	await visitor.press('Worlds');
	await visitor.press(button);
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
	return storedJson(page, /\/worlds\/\d+\/card\.json$/);
}

export async function storedPreferences(page) {
	return (await storedJson(page, /\/preferences\.json$/))[0];
}

function storedJson(page, pattern) {
	return page.evaluate(async (source) => {
		const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
		// Opening a database that the engine has yet to make would make an empty one in its place.
		if (!window.weald?.readScreen) return [];
		const database = await answer(indexedDB.open('/userfs'));
		const files = () => database.transaction('FILE_DATA').objectStore('FILE_DATA');
		const paths = (await answer(files().getAllKeys())).filter((path) => new RegExp(source).test(path));
		const found = await Promise.all(paths.map((path) => answer(files().get(path))));
		database.close();
		return found.map((file) => JSON.parse(new TextDecoder().decode(file.contents)));
	}, pattern.source);
}
