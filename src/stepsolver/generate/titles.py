"""The titles of the atlas: an observatory's constellations, a shelf a paragraph."""

_SHELVES = """
First Light, The Wick, The Thimble, Evening Spark, The Latchkey, The Wren, Dew Point, The Acorn,
The Candle Snuffer, The Minnow, The Inkwell, Little Ladle, The Cricket, The Bobbin, Dusk Bell,
The Teaspoon, The Firefly, The Slipper, The Quill, Porch Lamp, The Dormouse, The Pinwheel,
The Snowdrop, The Tinderbox, The Tadpole, Chimney Smoke, The Hazel Twig, The Paper Boat,
The Linnet, The Spinning Top, The Watering Can, The Moth, The Garden Gate, The Hedgehog,
The Weathervane, The Milk Pail, The Robin's Nest, The Stepping Stones, The Kite String, Curfew

The Ferryman, The Heron, The Mill Wheel, The Brass Compass, The Otter, Harbour Lights,
The Lamplighter, The Anvil, The Fox Cub, The Drawbridge, The Beekeeper, The Hourglass,
The Salmon Leap, The Loom, The Shepherd's Crook, The Barn Owl, The Rope Walk, The Tollhouse,
The Glassblower, The Running Hare, The Sundial, The Orchard Ladder, The Bellows, The Kingfisher,
The Night Coach, The Potter's Wheel, The Badger, The Signal Tower, The Fishing Net, The Sleigh,
The Bookbinder, The Wild Goose, The Cider Press, The Anchor Chain, The Falconer, The Well Sweep,
The Pine Marten, The Travelling Players, The Belfry, Midnight Watch

The Astrolabe, The Narwhal, The Salt Caravan, The Ice Palace, The Mapmaker, The Albatross,
The Sunken Bell, The Aqueduct, The Snow Leopard, The Glass Orchard, The Comet's Wake,
The Amber Road, The Walled Garden, The Manta, The Clockmaker's Bench, The Northern Ferry,
The Copper Stag, The Hanging Bridge, The Pearl Diver, The Archipelago, The Wind Harp,
The Sleeping Bison, The Meridian Line, The River Delta, The Lantern Fleet, The Ibex,
The Buried Library, The Tide Mill, The Silver Loom, The Nautilus, The Mountain Pass,
The Crane Dance, The Coral Stair, The Winter Market, The Zenith Glass, The Wandering Isle,
The Ivory Gate, The Aurora Curtain, The Long Portage, Small Hours

The Great Orrery, The Leviathan, The Lapis Labyrinth, The Dark Rift, The Firebird,
The Drowned City, The Armillary, The World Tree, The Frost Giant, The Star Nursery,
The Endless Stair, The Kraken, The Eclipse Engine, The Crystal Spheres, The Thunder Herd,
The Far Lighthouse, The Sea Serpent, The Hall of Echoes, The Spiral Arm, The Griffin's Hoard,
The Meteor Forge, The Silent Armada, The Glacier Throne, The Veiled Nebula, The Sphinx,
The Broken Ring, The Maelstrom, The Cloud Citadel, The Twin Suns, The Basilisk, The Deep Field,
The Ember Crown, The Pole of Heaven, The Last Caravanserai, The Great Conjunction,
The Outer Dark, The Astronomer's Dream, The Edge of the Chart, The Whole Firmament, Daybreak
"""

TITLES = tuple(
    tuple(" ".join(title.split()) for title in shelf.split(",")) for shelf in _SHELVES.split("\n\n")
)
