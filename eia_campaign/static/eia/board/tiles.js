// The group's own picture, as a layer of a map on which the point (x, y) is L.latLng(-y, x).

/**
 * @typedef {object} Tiles As web/board/own/pyramid.py describes them.
 * @property {string} url
 * @property {number} width
 * @property {number} height
 * @property {number} levels
 * @property {number} zoom
 * @property {number} size
 * @property {number} pixels
 */

// Without this, rounding could ask for a tile just past the edge.
const INSET = 0.001;
// Without this, seams would show between whole zooms.
const OVERLAP = 1; // pixels

/**
 * @param {Tiles} tiles
 * @returns {L.TileLayer}
 */
export function tileLayer(tiles) {
  const firstZoom = tiles.zoom - (tiles.levels - 1);
  const layer = L.tileLayer(tiles.url, {
    bounds: L.latLngBounds([-INSET, INSET], [INSET - tiles.height, tiles.width - INSET]),
    tileSize: tiles.size,
    minZoom: Number.NEGATIVE_INFINITY,
    minNativeZoom: firstZoom,
    maxNativeZoom: tiles.zoom,
    zoomOffset: -firstZoom,
  });
  // The tiles of the last row and column are smaller than the rest, and Leaflet would stretch them.
  layer.on("tileload", ({ tile }) => {
    tile.style.width = `${(tile.naturalWidth * tiles.size) / tiles.pixels + OVERLAP}px`;
    tile.style.height = `${(tile.naturalHeight * tiles.size) / tiles.pixels + OVERLAP}px`;
    tile.style.mixBlendMode = "normal"; // Leaflet's would light up the overlap
  });
  return layer;
}
