// The places, as dots that can be dragged. Only those in view that have room for their names are drawn.

/**
 * @typedef {object} Place As web/board/own/survey.py describes it.
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {number} spires
 * @property {boolean} pinned
 * @property {number | null} x
 * @property {number | null} y
 */

const SIZE = 28; // pixels, for a finger
const LETTER = 7; // about how wide one is

/** @param {Place} place */
export function whereIs({ x, y }) {
  return x === null || y === null ? null : L.latLng(-y, x);
}

export class Dots {
  /**
   * @param {L.Map} map
   * @param {(id: string, at: L.LatLng) => void} onTap
   * @param {(id: string, at: L.LatLng) => void} onDrop
   */
  constructor(map, onTap, onDrop) {
    this.map = map;
    this.onTap = onTap;
    this.onDrop = onDrop;
    /** @type {Map<string, L.Marker>} */
    this.markers = new Map();
    /** @type {Place[]} */
    this.places = [];
    this.chosen = "";
    this.dragged = "";
    map.on("moveend", () => this.draw());
  }

  /**
   * @param {Place[]} places
   * @param {string} chosen
   */
  show(places, chosen) {
    const rank = (/** @type {Place} */ place) => (place.id === chosen ? 2 : Number(place.pinned));
    this.places = [...places].sort((one, other) => rank(other) - rank(one) || other.spires - one.spires);
    this.chosen = chosen;
    this.draw();
  }

  draw() {
    const view = this.map.getBounds().pad(0.1);
    // The closest view shows every place, or one that lies on another could never be reached.
    const showsAll = this.map.getZoom() >= this.map.getMaxZoom();
    /** @type {Map<string, L.Bounds>} */
    const drawn = new Map();
    for (const place of this.places) {
      const at = whereIs(place);
      if (!at || !view.contains(at)) continue;
      const point = this.map.project(at);
      const room = L.bounds(
        point.subtract([SIZE / 2, SIZE / 2]),
        point.add([SIZE + LETTER * place.name.length, SIZE / 2]),
      );
      if (!showsAll && [...drawn.values()].some((taken) => taken.overlaps(room))) continue;
      drawn.set(place.id, room);
      if (place.id !== this.dragged) this.put(place, at);
    }
    for (const [id, marker] of this.markers) {
      if (drawn.has(id) || id === this.dragged) continue;
      marker.remove();
      this.markers.delete(id);
    }
  }

  /**
   * @param {Place} place
   * @param {L.LatLng} at
   */
  put(place, at) {
    const marker = this.markers.get(place.id) ?? this.add(place, at);
    marker.setLatLng(at);
    marker.getElement()?.classList.toggle("pinned", place.pinned);
    marker.getElement()?.classList.toggle("chosen", place.id === this.chosen);
  }

  /**
   * @param {Place} place
   * @param {L.LatLng} at
   */
  add({ id, name, kind }, at) {
    const label = document.createElement("span");
    label.textContent = name;
    const icon = L.divIcon({ html: label, className: `dot ${kind}`, iconSize: [SIZE, SIZE] });
    // The keyboard picks from the list of places, so that hundreds of dots are not each a stop for Tab.
    const marker = L.marker(at, { icon, draggable: true, autoPan: true, keyboard: false }).addTo(this.map);
    marker.getElement()?.setAttribute("data-place", id);
    marker.on("click", ({ originalEvent }) => this.onTap(id, this.map.mouseEventToLatLng(originalEvent)));
    marker.on("dragstart", () => {
      this.dragged = id;
    });
    marker.on("dragend", () => {
      this.dragged = "";
      this.onDrop(id, marker.getLatLng());
    });
    this.markers.set(id, marker);
    return marker;
  }
}
