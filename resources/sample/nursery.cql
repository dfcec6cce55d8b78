-- The sample database: the catalogue of a plant nursery. Every variety, price and delivery is invented.

CREATE KEYSPACE nursery WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
USE nursery;

CREATE TABLE plants (
  id int PRIMARY KEY,
  name text,
  kind text,
  height_cm int,
  price decimal,
  in_stock boolean,
  seasons set<text>,
  description text
);

CREATE TABLE deliveries (
  plant_id int,
  day date,
  greenhouse text STATIC,
  quantity int,
  note text,
  PRIMARY KEY (plant_id, day)
) WITH CLUSTERING ORDER BY (day DESC);

CREATE CUSTOM INDEX plants_name ON plants (name) USING 'org.apache.cassandra.index.sasi.SASIIndex'
  WITH OPTIONS = {
    'mode': 'PREFIX',
    'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.NonTokenizingAnalyzer',
    'case_sensitive': 'false'
  };

CREATE CUSTOM INDEX plants_description ON plants (description) USING 'org.apache.cassandra.index.sasi.SASIIndex'
  WITH OPTIONS = {
    'mode': 'CONTAINS',
    'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.StandardAnalyzer',
    'analyzed': 'true',
    'tokenization_locale': 'en',
    'tokenization_normalize_lowercase': 'true',
    'tokenization_enable_stemming': 'true',
    'tokenization_skip_stop_words': 'true'
  };

CREATE CUSTOM INDEX plants_height ON plants (height_cm) USING 'org.apache.cassandra.index.sasi.SASIIndex'
  WITH OPTIONS = {'mode': 'PREFIX'};

-- A poor index, on purpose: the column has two values, and nearly every row has the same one.
CREATE CUSTOM INDEX plants_in_stock ON plants (in_stock) USING 'org.apache.cassandra.index.sasi.SASIIndex'
  WITH OPTIONS = {'mode': 'PREFIX'};

-- Good for a narrow range of prices, and poor for a wide one, for which Cassandra uses it all the same.
CREATE INDEX plants_price ON plants (price) USING 'sai';

INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (1, 'Indigo Haze', 'hellebore', 45, 10.50, true, {'spring'}, 'Seeds itself gently in shade. Violet flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (2, 'Silver Comet', 'rose', 155, 20.95, true, {'autumn'}, 'Makes a dense, rounded bush. Violet flowers from late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (3, 'Meadow Echo', 'dahlia', 90, 8.95, true, {'autumn'}, 'Strong stems that need no stake. Scented red blooms in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (4, 'Saffron Tide', 'salvia', 50, 8.50, true, {'summer'}, 'Aromatic leaves on woody stems. Scented apricot blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (5, 'Velvet Mantle', 'clematis', 265, 17.50, true, {'summer'}, 'Climbs quickly over an arch. Its cream buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (6, 'Quiet Whisper', 'hellebore', 45, 9.95, true, {'spring'}, 'Keeps its leaves all year. Red flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (7, 'Indigo Tide', 'iris', 25, 10.00, true, {'spring'}, 'Forms a neat, slowly spreading clump. Its pink buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (8, 'Winter Whisper', 'clematis', 240, 17.50, true, {'summer'}, 'Will climb through an old hedge. Cream flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (9, 'Lantern Bell', 'clematis', 290, 22.95, false, {'autumn'}, 'A climbing plant for a north wall. Flowering starts in late autumn, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (10, 'Saffron Spire', 'dahlia', 120, 12.00, true, {'summer'}, 'Good for cutting. Its plum buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (11, 'Midnight Bell', 'clematis', 245, 15.95, true, {'autumn'}, 'Twines round wires and canes. Scented plum blooms in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (12, 'Crimson Spire', 'rose', 160, 24.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Scented apricot blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (13, 'Crimson Parade', 'iris', 90, 10.50, true, {'spring'}, 'Forms a neat, slowly spreading clump. Scented blue blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (14, 'Russet Haze', 'salvia', 50, 13.00, false, {'summer'}, 'Tolerates drought once settled. Scented cream blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (15, 'Lantern Chime', 'hellebore', 45, 19.00, true, {'winter'}, 'Thrives under trees. Scented violet blooms in winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (16, 'Ivory Comet', 'geranium', 25, 9.95, true, {'autumn'}, 'Trails over the edge of a wall. Flowering starts in late autumn, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (17, 'Moonlit Chime', 'hellebore', 40, 9.95, false, {'spring'}, 'Seeds itself gently in shade. Apricot flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (18, 'Midnight Parade', 'honeysuckle', 355, 14.95, true, {'autumn'}, 'Climbs a fence in two seasons. Blue flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (19, 'Russet Echo', 'honeysuckle', 525, 20.95, true, {'spring', 'summer'}, 'Climbs a fence in two seasons. Flowering starts in late spring, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (20, 'Crimson Quill', 'salvia', 30, 6.00, true, {'autumn'}, 'Attracts bees all day. Flowering starts in autumn, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (21, 'Blue Ferry', 'clematis', 335, 25.95, true, {'summer', 'autumn'}, 'A climbing plant for a north wall. Its pink buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (22, 'Indigo Ferry', 'geranium', 45, 9.95, true, {'autumn'}, 'Spreads into a low carpet. Its apricot buds open in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (23, 'Ember Quill', 'salvia', 120, 8.00, true, {'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in autumn, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (24, 'Copper Kite', 'iris', 40, 8.00, true, {'summer'}, 'Likes wet ground beside a pond. Flowering starts in early summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (25, 'Blue Echo', 'rose', 285, 20.00, true, {'summer'}, 'An arching shrub for the back of a border. Its pink buds open in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (26, 'Lantern Quill', 'clematis', 340, 24.50, true, {'spring', 'summer'}, 'Will climb through an old hedge. Cream flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (27, 'Russet Parade', 'salvia', 110, 13.00, true, {'summer'}, 'Tolerates drought once settled. Cream flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (28, 'Silver Quill', 'rose', 75, 20.95, true, {'spring'}, 'Makes a dense, rounded bush. Apricot flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (29, 'Orchard Quill', 'rose', 125, 27.00, true, {'summer', 'autumn'}, 'An arching shrub for the back of a border. Scented red blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (30, 'Moonlit Crown', 'clematis', 295, 20.00, true, {'spring', 'summer'}, 'Twines round wires and canes. Scented apricot blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (31, 'Ashen Cascade', 'rose', 250, 22.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Its blue buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (32, 'Midnight Crown', 'iris', 45, 11.95, true, {'summer'}, 'Needs full sun on its roots. Flowering starts in late summer, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (33, 'Harbour Chime', 'honeysuckle', 465, 17.50, true, {'summer'}, 'Attracts moths after dark. Flowering starts in early summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (34, 'Winter Kite', 'iris', 55, 12.95, true, {'spring', 'summer'}, 'Needs full sun on its roots. Scented white blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (35, 'Moonlit Parade', 'rose', 240, 16.00, true, {'autumn'}, 'Trained on a pillar, it climbs without fuss. Plum flowers from late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (36, 'Pewter Tide', 'salvia', 90, 6.00, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Pink flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (37, 'Midnight Quill', 'geranium', 50, 10.00, true, {'autumn'}, 'Trails over the edge of a wall. Red flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (38, 'Moonlit Kite', 'clematis', 350, 23.95, true, {'spring', 'summer'}, 'Twines round wires and canes. Flowering starts in late spring, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (39, 'Crimson Bell', 'hellebore', 45, 13.50, true, {'spring'}, 'Seeds itself gently in shade. Scented plum blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (40, 'Midnight Whisper', 'geranium', 25, 8.95, true, {'spring'}, 'Spreads into a low carpet. Pink flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (41, 'Amber Feather', 'iris', 100, 10.00, true, {'spring', 'summer'}, 'Likes wet ground beside a pond. Flowering starts in late spring, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (42, 'Saffron Drift', 'rose', 190, 30.00, true, {'spring'}, 'A compact shrub with few thorns. Violet flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (43, 'Lantern Halo', 'clematis', 220, 24.50, true, {'autumn'}, 'Climbs quickly over an arch. Scented red blooms in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (44, 'Ashen Kite', 'geranium', 50, 5.95, true, {'summer'}, 'A spreading plant for dry shade. Flowering starts in early summer, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (45, 'Ashen Halo', 'iris', 55, 9.95, false, {'summer'}, 'Needs full sun on its roots. Scented pink blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (46, 'Amber Tide', 'salvia', 95, 6.95, true, {'autumn'}, 'Tolerates drought once settled. Scented white blooms in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (47, 'Winter Ferry', 'salvia', 65, 11.50, true, {'summer'}, 'Tolerates drought once settled. Flowering starts in summer, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (48, 'Silver Halo', 'salvia', 45, 13.95, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in early summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (49, 'Early Comet', 'salvia', 50, 11.50, true, {'summer', 'autumn'}, 'Attracts bees all day. Flowering starts in late summer, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (50, 'Midnight Feather', 'dahlia', 135, 6.50, true, {'autumn'}, 'Good for cutting. Scented plum blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (51, 'Amber Quill', 'hellebore', 50, 18.00, true, {'spring'}, 'Keeps its leaves all year. Scented violet blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (52, 'Quiet Tide', 'hellebore', 50, 14.50, true, {'spring'}, 'Keeps its leaves all year. Scented red blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (53, 'Indigo Spire', 'iris', 75, 9.50, false, {'summer'}, 'Needs full sun on its roots. Scented violet blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (54, 'Frosted Feather', 'salvia', 90, 12.00, true, {'summer', 'autumn'}, 'Tolerates drought once settled. Scented cream blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (55, 'Indigo Drift', 'iris', 70, 6.00, true, {'spring'}, 'Likes wet ground beside a pond. Plum flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (56, 'Midnight Chime', 'dahlia', 60, 10.00, true, {'summer', 'autumn'}, 'Strong stems that need no stake. Scented pink blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (57, 'Saffron Haze', 'rose', 265, 29.00, true, {'spring'}, 'Trained on a pillar, it climbs without fuss. Red flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (58, 'Dusky Bell', 'hellebore', 35, 19.00, true, {'spring'}, 'Thrives under trees. Scented blue blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (59, 'Lantern Drift', 'rose', 205, 33.95, true, {'summer', 'autumn'}, 'A compact shrub with few thorns. Its white buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (60, 'Dusky Whisper', 'iris', 50, 12.95, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in early spring, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (61, 'Moonlit Feather', 'salvia', 75, 7.50, true, {'summer', 'autumn'}, 'Attracts bees all day. Plum flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (62, 'Ember Halo', 'dahlia', 100, 6.00, true, {'autumn'}, 'Dark leaves on upright stems. Its white buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (63, 'Ivory Quill', 'salvia', 55, 10.50, true, {'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in late autumn, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (64, 'Amber Chime', 'geranium', 40, 10.95, true, {'autumn'}, 'A spreading plant for dry shade. Its blue buds open in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (65, 'Moonlit Whisper', 'rose', 180, 32.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Flowering starts in early spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (66, 'Blue Comet', 'clematis', 310, 23.00, true, {'spring', 'summer'}, 'Will climb through an old hedge. Its apricot buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (67, 'Indigo Parade', 'iris', 110, 6.00, true, {'summer'}, 'Needs full sun on its roots. Scented yellow blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (68, 'Moonlit Quill', 'dahlia', 90, 6.50, true, {'summer'}, 'Strong stems that need no stake. White flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (69, 'Ember Chime', 'rose', 120, 18.50, true, {'autumn'}, 'A compact shrub with few thorns. Flowering starts in late autumn, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (70, 'Harbour Ferry', 'honeysuckle', 505, 14.95, true, {'summer'}, 'Climbs a fence in two seasons. Scented blue blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (71, 'Meadow Chime', 'hellebore', 50, 15.95, true, {'spring'}, 'Seeds itself gently in shade. Flowering starts in early spring, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (72, 'Blue Chime', 'rose', 240, 19.50, true, {'spring', 'summer'}, 'An arching shrub for the back of a border. Flowering starts in late spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (73, 'Pewter Chime', 'salvia', 90, 7.50, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Scented yellow blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (74, 'Early Halo', 'honeysuckle', 460, 20.50, true, {'summer', 'autumn'}, 'Climbs a fence in two seasons. Its cream buds open in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (75, 'Frosted Cascade', 'dahlia', 55, 12.95, true, {'summer'}, 'Strong stems that need no stake. Flowering starts in late summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (76, 'Quiet Ferry', 'rose', 80, 26.50, true, {'spring'}, 'A compact shrub with few thorns. Its apricot buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (77, 'Dusky Spire', 'dahlia', 145, 5.95, true, {'summer', 'autumn'}, 'Good for cutting. Scented apricot blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (78, 'Winter Drift', 'iris', 70, 13.00, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in late spring, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (79, 'Ember Feather', 'salvia', 115, 10.95, true, {'summer', 'autumn'}, 'Tolerates drought once settled. Flowering starts in late summer, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (80, 'Silver Flame', 'dahlia', 70, 8.50, true, {'summer'}, 'Dark leaves on upright stems. Flowering starts in early summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (81, 'Ashen Quill', 'iris', 95, 8.00, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Its red buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (82, 'Meadow Ferry', 'rose', 60, 25.95, true, {'summer'}, 'Makes a dense, rounded bush. Flowering starts in early summer, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (83, 'Quiet Kite', 'salvia', 35, 12.00, true, {'spring'}, 'Aromatic leaves on woody stems. Red flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (84, 'Blue Quill', 'dahlia', 120, 5.00, true, {'autumn'}, 'Strong stems that need no stake. Flowering starts in late autumn, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (85, 'Harbour Drift', 'rose', 240, 26.00, true, {'spring', 'summer'}, 'Trained on a pillar, it climbs without fuss. Scented plum blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (86, 'Russet Ribbon', 'clematis', 310, 23.95, true, {'summer', 'autumn'}, 'Climbs quickly over an arch. Its yellow buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (87, 'Ember Ferry', 'honeysuckle', 325, 22.00, true, {'summer', 'autumn'}, 'Attracts moths after dark. Its pink buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (88, 'Gilded Spire', 'iris', 70, 15.50, true, {'summer'}, 'Likes wet ground beside a pond. Scented blue blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (89, 'Ashen Parade', 'iris', 105, 12.00, true, {'spring'}, 'Likes wet ground beside a pond. Its pink buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (90, 'Amber Ferry', 'rose', 290, 27.95, true, {'spring', 'summer'}, 'An arching shrub for the back of a border. Flowering starts in early spring, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (91, 'Orchard Halo', 'dahlia', 70, 6.95, true, {'autumn'}, 'Strong stems that need no stake. Apricot flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (92, 'Amber Bell', 'hellebore', 35, 11.00, true, {'spring'}, 'Seeds itself gently in shade. Scented white blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (93, 'Dusky Flame', 'hellebore', 35, 9.50, true, {'spring'}, 'Thrives under trees. Flowering starts in early spring, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (94, 'Dusky Feather', 'geranium', 35, 10.00, true, {'summer'}, 'A spreading plant for dry shade. Flowering starts in early summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (95, 'Ashen Echo', 'iris', 60, 9.00, true, {'spring'}, 'Needs full sun on its roots. Flowering starts in spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (96, 'Ivory Bell', 'geranium', 50, 8.00, true, {'summer', 'autumn'}, 'Trails over the edge of a wall. Flowering starts in late summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (97, 'Gilded Kite', 'geranium', 30, 9.95, true, {'autumn'}, 'A spreading plant for dry shade. Flowering starts in autumn, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (98, 'Saffron Feather', 'geranium', 25, 10.00, true, {'autumn'}, 'Trails over the edge of a wall. Flowering starts in late autumn, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (99, 'Harbour Comet', 'rose', 250, 34.50, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Violet flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (100, 'Harbour Parade', 'honeysuckle', 425, 24.95, true, {'spring', 'summer'}, 'A vigorous climbing vine. Flowering starts in early spring, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (101, 'Ashen Spire', 'dahlia', 75, 6.95, true, {'autumn'}, 'Strong stems that need no stake. Its white buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (102, 'Meadow Flame', 'iris', 105, 14.00, true, {'summer'}, 'Needs full sun on its roots. Scented red blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (103, 'Winter Comet', 'dahlia', 90, 8.50, true, {'autumn'}, 'Dark leaves on upright stems. Its cream buds open in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (104, 'Dusky Cascade', 'salvia', 100, 8.50, true, {'summer'}, 'Tolerates drought once settled. Violet flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (105, 'Orchard Drift', 'clematis', 215, 16.95, true, {'summer', 'autumn'}, 'Will climb through an old hedge. Violet flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (106, 'Early Tide', 'salvia', 80, 10.95, true, {'spring', 'summer'}, 'Attracts bees all day. Yellow flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (107, 'Frosted Kite', 'dahlia', 145, 12.00, true, {'autumn'}, 'Strong stems that need no stake. Its plum buds open in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (108, 'Blue Crown', 'hellebore', 30, 11.95, true, {'winter'}, 'Keeps its leaves all year. Its red buds open in winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (109, 'Ember Whisper', 'clematis', 355, 18.50, true, {'spring', 'summer'}, 'A climbing plant for a north wall. White flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (110, 'Frosted Halo', 'rose', 235, 23.50, true, {'autumn'}, 'Makes a dense, rounded bush. Scented white blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (111, 'Silver Whisper', 'salvia', 55, 12.95, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in early summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (112, 'Harbour Flame', 'clematis', 300, 20.00, true, {'autumn'}, 'Twines round wires and canes. Its red buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (113, 'Copper Bell', 'iris', 55, 15.50, true, {'spring'}, 'Forms a neat, slowly spreading clump. Flowering starts in late spring, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (114, 'Copper Ferry', 'hellebore', 40, 15.00, true, {'spring'}, 'Thrives under trees. Flowering starts in spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (115, 'Early Echo', 'geranium', 35, 9.50, true, {'summer'}, 'Trails over the edge of a wall. Flowering starts in summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (116, 'Pewter Cascade', 'salvia', 85, 8.00, true, {'spring', 'summer'}, 'Tolerates drought once settled. Flowering starts in spring, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (117, 'Blue Haze', 'rose', 160, 24.95, true, {'summer', 'autumn'}, 'An arching shrub for the back of a border. White flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (118, 'Amber Drift', 'geranium', 25, 9.95, true, {'autumn'}, 'A spreading plant for dry shade. Plum flowers from early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (119, 'Velvet Kite', 'salvia', 115, 10.50, true, {'summer', 'autumn'}, 'Attracts bees all day. Flowering starts in summer, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (120, 'Winter Mantle', 'honeysuckle', 335, 19.95, true, {'spring', 'summer'}, 'Attracts moths after dark. Its yellow buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (121, 'Ivory Flame', 'salvia', 35, 6.95, true, {'summer', 'autumn'}, 'Attracts bees all day. Flowering starts in early summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (122, 'Crimson Halo', 'clematis', 215, 26.50, true, {'autumn'}, 'A climbing plant for a north wall. Scented pink blooms in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (123, 'Orchard Flame', 'geranium', 50, 8.50, true, {'summer'}, 'A spreading plant for dry shade. Its cream buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (124, 'Winter Spire', 'geranium', 40, 10.95, true, {'spring', 'summer'}, 'Spreads into a low carpet. Its apricot buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (125, 'Crimson Ribbon', 'rose', 235, 25.95, true, {'summer'}, 'An arching shrub for the back of a border. Scented red blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (126, 'Indigo Flame', 'honeysuckle', 490, 20.95, true, {'summer'}, 'Climbs a fence in two seasons. Scented cream blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (127, 'Winter Haze', 'iris', 80, 15.50, true, {'spring'}, 'Likes wet ground beside a pond. Scented pink blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (128, 'Silver Mantle', 'dahlia', 80, 6.95, true, {'autumn'}, 'Good for cutting. Violet flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (129, 'Copper Feather', 'honeysuckle', 490, 19.00, true, {'spring', 'summer'}, 'A vigorous climbing vine. Its plum buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (130, 'Russet Bell', 'geranium', 60, 6.50, true, {'summer', 'autumn'}, 'A spreading plant for dry shade. Pink flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (131, 'Moonlit Flame', 'salvia', 65, 13.95, true, {'autumn'}, 'Aromatic leaves on woody stems. Its apricot buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (132, 'Gilded Ribbon', 'rose', 65, 26.95, true, {'autumn'}, 'Makes a dense, rounded bush. Scented blue blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (133, 'Blue Whisper', 'honeysuckle', 560, 22.50, true, {'spring'}, 'A vigorous climbing vine. Scented yellow blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (134, 'Velvet Feather', 'geranium', 40, 10.00, true, {'autumn'}, 'Spreads into a low carpet. Flowering starts in late autumn, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (135, 'Harbour Quill', 'dahlia', 120, 12.00, true, {'summer'}, 'Dark leaves on upright stems. Scented cream blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (136, 'Dusky Ferry', 'honeysuckle', 500, 17.95, true, {'spring', 'summer'}, 'Climbs a fence in two seasons. Its violet buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (137, 'Russet Ferry', 'iris', 90, 8.95, true, {'spring', 'summer'}, 'Likes wet ground beside a pond. Flowering starts in spring, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (138, 'Quiet Parade', 'geranium', 25, 5.50, true, {'spring'}, 'A spreading plant for dry shade. Scented yellow blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (139, 'Midnight Comet', 'dahlia', 70, 5.00, true, {'autumn'}, 'Good for cutting. Its pink buds open in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (140, 'Velvet Spire', 'rose', 165, 16.95, true, {'spring', 'summer'}, 'Makes a dense, rounded bush. White flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (141, 'Amber Halo', 'dahlia', 110, 11.00, false, {'summer', 'autumn'}, 'Good for cutting. Scented red blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (142, 'Winter Cascade', 'honeysuckle', 315, 21.50, true, {'autumn'}, 'A vigorous climbing vine. Its apricot buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (143, 'Winter Bell', 'honeysuckle', 340, 17.95, true, {'spring', 'summer'}, 'A vigorous climbing vine. Scented cream blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (144, 'Harbour Cascade', 'iris', 65, 14.00, true, {'spring', 'summer'}, 'Likes wet ground beside a pond. Scented apricot blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (145, 'Midnight Ferry', 'clematis', 330, 16.00, false, {'autumn'}, 'Climbs quickly over an arch. Flowering starts in late autumn, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (146, 'Moonlit Ferry', 'honeysuckle', 285, 16.95, true, {'spring', 'summer'}, 'Climbs a fence in two seasons. Its violet buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (147, 'Meadow Quill', 'geranium', 15, 6.00, false, {'spring', 'summer'}, 'Spreads into a low carpet. Its pink buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (148, 'Quiet Comet', 'rose', 220, 30.00, true, {'summer', 'autumn'}, 'A compact shrub with few thorns. Scented cream blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (149, 'Velvet Flame', 'rose', 155, 33.95, true, {'spring', 'summer'}, 'Trained on a pillar, it climbs without fuss. Its red buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (150, 'Copper Parade', 'rose', 240, 20.00, true, {'summer', 'autumn'}, 'Makes a dense, rounded bush. Violet flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (151, 'Russet Feather', 'iris', 70, 10.00, true, {'summer'}, 'Needs full sun on its roots. Its blue buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (152, 'Indigo Echo', 'iris', 30, 8.95, true, {'summer'}, 'Likes wet ground beside a pond. Flowering starts in early summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (153, 'Early Kite', 'salvia', 85, 8.50, true, {'summer'}, 'Tolerates drought once settled. Flowering starts in late summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (154, 'Amber Crown', 'honeysuckle', 380, 13.00, true, {'spring', 'summer'}, 'A vigorous climbing vine. Scented blue blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (155, 'Midnight Kite', 'rose', 285, 21.50, true, {'summer', 'autumn'}, 'Trained on a pillar, it climbs without fuss. Its red buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (156, 'Frosted Ferry', 'honeysuckle', 490, 23.00, true, {'spring', 'summer'}, 'Attracts moths after dark. Red flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (157, 'Ember Haze', 'iris', 95, 12.50, true, {'summer'}, 'Likes wet ground beside a pond. Its violet buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (158, 'Russet Kite', 'honeysuckle', 535, 20.50, true, {'autumn'}, 'Attracts moths after dark. Blue flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (159, 'Winter Parade', 'clematis', 375, 19.00, true, {'spring', 'summer'}, 'Will climb through an old hedge. Scented red blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (160, 'Ashen Tide', 'honeysuckle', 340, 14.00, true, {'spring', 'summer'}, 'A vigorous climbing vine. Flowering starts in early spring, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (161, 'Velvet Quill', 'geranium', 55, 7.50, true, {'spring'}, 'Trails over the edge of a wall. Scented cream blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (162, 'Dusky Echo', 'clematis', 210, 22.50, true, {'spring', 'summer'}, 'Will climb through an old hedge. Flowering starts in early spring, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (163, 'Meadow Tide', 'hellebore', 35, 11.00, true, {'winter', 'spring'}, 'Keeps its leaves all year. Apricot flowers from early winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (164, 'Moonlit Drift', 'iris', 85, 6.95, true, {'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (165, 'Early Crown', 'hellebore', 30, 17.95, false, {'winter'}, 'Seeds itself gently in shade. Scented cream blooms in winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (166, 'Quiet Flame', 'honeysuckle', 380, 24.00, true, {'summer', 'autumn'}, 'Attracts moths after dark. Scented white blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (167, 'Silver Kite', 'dahlia', 90, 10.95, true, {'autumn'}, 'Strong stems that need no stake. Scented yellow blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (168, 'Gilded Ferry', 'geranium', 40, 7.50, true, {'spring'}, 'Trails over the edge of a wall. Flowering starts in spring, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (169, 'Gilded Halo', 'rose', 100, 32.00, false, {'summer', 'autumn'}, 'An arching shrub for the back of a border. Scented pink blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (170, 'Midnight Tide', 'iris', 40, 10.00, true, {'summer'}, 'Forms a neat, slowly spreading clump. Blue flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (171, 'Indigo Kite', 'hellebore', 30, 16.95, true, {'spring'}, 'Keeps its leaves all year. Its apricot buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (172, 'Copper Drift', 'honeysuckle', 255, 23.95, true, {'summer', 'autumn'}, 'Attracts moths after dark. Scented red blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (173, 'Winter Flame', 'honeysuckle', 465, 14.95, true, {'spring', 'summer'}, 'Climbs a fence in two seasons. Its red buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (174, 'Ivory Feather', 'rose', 65, 34.95, true, {'spring'}, 'Makes a dense, rounded bush. Violet flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (175, 'Meadow Parade', 'clematis', 340, 19.50, true, {'summer'}, 'Will climb through an old hedge. Flowering starts in late summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (176, 'Copper Flame', 'clematis', 350, 25.00, false, {'spring', 'summer'}, 'Twines round wires and canes. Flowering starts in spring, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (177, 'Orchard Chime', 'rose', 175, 20.95, true, {'autumn'}, 'Trained on a pillar, it climbs without fuss. Flowering starts in late autumn, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (178, 'Crimson Mantle', 'rose', 205, 20.00, true, {'spring', 'summer'}, 'An arching shrub for the back of a border. White flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (179, 'Moonlit Cascade', 'iris', 70, 14.95, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. White flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (180, 'Copper Tide', 'salvia', 85, 9.00, true, {'autumn'}, 'Aromatic leaves on woody stems. Scented yellow blooms in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (181, 'Quiet Haze', 'hellebore', 30, 22.00, true, {'winter', 'spring'}, 'Keeps its leaves all year. White flowers from late winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (182, 'Dusky Ribbon', 'dahlia', 50, 8.00, true, {'summer', 'autumn'}, 'Dark leaves on upright stems. Yellow flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (183, 'Quiet Quill', 'rose', 215, 25.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Its plum buds open in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (184, 'Early Feather', 'clematis', 350, 15.95, true, {'summer', 'autumn'}, 'Climbs quickly over an arch. Flowering starts in late summer, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (185, 'Pewter Kite', 'iris', 70, 10.95, true, {'spring'}, 'Needs full sun on its roots. Violet flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (186, 'Crimson Cascade', 'salvia', 95, 11.50, true, {'spring', 'summer'}, 'Attracts bees all day. Its red buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (187, 'Meadow Comet', 'geranium', 40, 8.00, true, {'spring'}, 'Trails over the edge of a wall. Its blue buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (188, 'Silver Chime', 'iris', 105, 13.95, true, {'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in summer, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (189, 'Gilded Tide', 'honeysuckle', 485, 17.00, true, {'spring', 'summer'}, 'A vigorous climbing vine. Scented cream blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (190, 'Moonlit Echo', 'clematis', 205, 17.50, true, {'spring', 'summer'}, 'Climbs quickly over an arch. Scented red blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (191, 'Midnight Flame', 'honeysuckle', 500, 16.50, true, {'summer'}, 'Climbs a fence in two seasons. Red flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (192, 'Blue Bell', 'iris', 100, 6.50, true, {'spring', 'summer'}, 'Needs full sun on its roots. Scented yellow blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (193, 'Pewter Drift', 'dahlia', 125, 11.50, true, {'summer'}, 'Dark leaves on upright stems. Red flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (194, 'Ashen Crown', 'rose', 275, 29.00, true, {'spring', 'summer'}, 'Trained on a pillar, it climbs without fuss. Its yellow buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (195, 'Blue Mantle', 'rose', 280, 33.00, true, {'summer'}, 'A compact shrub with few thorns. Its cream buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (196, 'Winter Quill', 'salvia', 50, 10.50, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in early summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (197, 'Amber Whisper', 'honeysuckle', 495, 21.50, true, {'spring', 'summer'}, 'Climbs a fence in two seasons. Its plum buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (198, 'Saffron Chime', 'dahlia', 105, 11.95, true, {'summer'}, 'Good for cutting. Flowering starts in summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (199, 'Saffron Echo', 'honeysuckle', 500, 18.00, true, {'autumn'}, 'Climbs a fence in two seasons. Flowering starts in late autumn, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (200, 'Early Chime', 'salvia', 40, 10.50, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Pink flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (201, 'Harbour Bell', 'salvia', 110, 13.50, true, {'autumn'}, 'Aromatic leaves on woody stems. Flowering starts in late autumn, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (202, 'Early Haze', 'salvia', 50, 6.95, true, {'autumn'}, 'Aromatic leaves on woody stems. Scented yellow blooms in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (203, 'Moonlit Mantle', 'dahlia', 105, 9.00, true, {'autumn'}, 'Good for cutting. Flowering starts in late autumn, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (204, 'Ivory Haze', 'dahlia', 140, 7.50, true, {'summer', 'autumn'}, 'Strong stems that need no stake. Flowering starts in early summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (205, 'Winter Ribbon', 'iris', 25, 8.95, true, {'summer'}, 'Likes wet ground beside a pond. Flowering starts in late summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (206, 'Lantern Echo', 'geranium', 35, 5.50, true, {'summer'}, 'A spreading plant for dry shade. Its pink buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (207, 'Crimson Flame', 'dahlia', 75, 9.50, true, {'summer'}, 'Dark leaves on upright stems. Plum flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (208, 'Russet Whisper', 'iris', 55, 14.50, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Scented blue blooms in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (209, 'Copper Crown', 'iris', 25, 7.95, false, {'spring'}, 'Needs full sun on its roots. Apricot flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (210, 'Moonlit Halo', 'salvia', 40, 8.00, true, {'summer', 'autumn'}, 'Tolerates drought once settled. Red flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (211, 'Ivory Drift', 'dahlia', 130, 10.95, true, {'summer', 'autumn'}, 'Dark leaves on upright stems. Flowering starts in early summer, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (212, 'Pewter Ribbon', 'salvia', 105, 6.95, false, {'summer'}, 'Attracts bees all day. Flowering starts in early summer, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (213, 'Orchard Cascade', 'rose', 145, 20.95, false, {'summer', 'autumn'}, 'Makes a dense, rounded bush. Flowering starts in summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (214, 'Ember Comet', 'dahlia', 60, 7.00, true, {'summer', 'autumn'}, 'Dark leaves on upright stems. Scented plum blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (215, 'Pewter Crown', 'geranium', 60, 9.95, true, {'spring', 'summer'}, 'Spreads into a low carpet. Flowering starts in early spring, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (216, 'Dusky Crown', 'rose', 190, 27.50, true, {'summer'}, 'Trained on a pillar, it climbs without fuss. Its white buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (217, 'Russet Halo', 'honeysuckle', 460, 21.95, true, {'spring', 'summer'}, 'A vigorous climbing vine. Scented white blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (218, 'Meadow Kite', 'salvia', 100, 13.00, true, {'spring'}, 'Tolerates drought once settled. Flowering starts in late spring, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (219, 'Early Spire', 'iris', 25, 8.50, true, {'spring', 'summer'}, 'Needs full sun on its roots. Scented yellow blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (220, 'Harbour Halo', 'geranium', 55, 5.00, true, {'summer'}, 'Trails over the edge of a wall. Blue flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (221, 'Velvet Tide', 'salvia', 85, 7.00, false, {'spring'}, 'Attracts bees all day. Flowering starts in late spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (222, 'Midnight Ribbon', 'honeysuckle', 430, 21.95, false, {'summer'}, 'Climbs a fence in two seasons. Flowering starts in late summer, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (223, 'Quiet Cascade', 'rose', 80, 29.00, true, {'spring'}, 'An arching shrub for the back of a border. Violet flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (224, 'Ashen Comet', 'salvia', 50, 8.95, true, {'summer'}, 'Attracts bees all day. Scented yellow blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (225, 'Velvet Crown', 'clematis', 295, 25.00, true, {'spring'}, 'A climbing plant for a north wall. Its apricot buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (226, 'Ember Crown', 'dahlia', 95, 10.00, true, {'summer', 'autumn'}, 'Dark leaves on upright stems. Cream flowers from early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (227, 'Velvet Chime', 'geranium', 20, 10.00, true, {'autumn'}, 'Trails over the edge of a wall. Scented blue blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (228, 'Lantern Haze', 'geranium', 50, 9.50, true, {'spring'}, 'A spreading plant for dry shade. Blue flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (229, 'Pewter Haze', 'hellebore', 25, 16.95, true, {'winter'}, 'Keeps its leaves all year. Its violet buds open in winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (230, 'Blue Feather', 'clematis', 245, 14.00, true, {'spring'}, 'A climbing plant for a north wall. Its pink buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (231, 'Gilded Drift', 'hellebore', 30, 13.00, true, {'spring'}, 'Keeps its leaves all year. Scented cream blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (232, 'Copper Halo', 'iris', 90, 12.95, true, {'summer'}, 'Likes wet ground beside a pond. Scented violet blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (233, 'Indigo Halo', 'geranium', 55, 9.50, true, {'summer'}, 'Trails over the edge of a wall. Flowering starts in late summer, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (234, 'Frosted Flame', 'iris', 40, 6.50, true, {'summer'}, 'Needs full sun on its roots. Scented apricot blooms in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (235, 'Copper Haze', 'rose', 145, 31.95, true, {'autumn'}, 'A compact shrub with few thorns. Its violet buds open in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (236, 'Amber Spire', 'hellebore', 50, 11.00, true, {'winter', 'spring'}, 'Thrives under trees. Its white buds open in early winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (237, 'Amber Flame', 'hellebore', 40, 21.00, true, {'winter', 'spring'}, 'Keeps its leaves all year. Flowering starts in winter, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (238, 'Winter Crown', 'rose', 105, 25.50, true, {'summer'}, 'A compact shrub with few thorns. Its plum buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (239, 'Gilded Comet', 'iris', 60, 10.50, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in spring, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (240, 'Velvet Bell', 'dahlia', 50, 10.50, true, {'autumn'}, 'Dark leaves on upright stems. Flowering starts in early autumn, in cream.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (241, 'Lantern Crown', 'honeysuckle', 495, 17.50, true, {'autumn'}, 'A vigorous climbing vine. Scented cream blooms in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (242, 'Orchard Whisper', 'geranium', 15, 9.50, false, {'autumn'}, 'A spreading plant for dry shade. Its yellow buds open in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (243, 'Orchard Bell', 'hellebore', 40, 21.00, true, {'spring'}, 'Keeps its leaves all year. Apricot flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (244, 'Ivory Echo', 'rose', 280, 21.00, true, {'autumn'}, 'Makes a dense, rounded bush. Its yellow buds open in late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (245, 'Winter Echo', 'rose', 245, 25.50, true, {'summer'}, 'A compact shrub with few thorns. Scented red blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (246, 'Gilded Feather', 'iris', 30, 7.95, true, {'summer'}, 'Needs full sun on its roots. Its cream buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (247, 'Copper Whisper', 'hellebore', 40, 14.50, true, {'winter', 'spring'}, 'Keeps its leaves all year. Scented blue blooms in early winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (248, 'Winter Chime', 'clematis', 330, 15.00, true, {'summer', 'autumn'}, 'A climbing plant for a north wall. Its red buds open in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (249, 'Winter Halo', 'hellebore', 30, 21.00, true, {'spring'}, 'Keeps its leaves all year. Plum flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (250, 'Silver Parade', 'dahlia', 55, 12.00, true, {'autumn'}, 'Good for cutting. Blue flowers from autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (251, 'Quiet Crown', 'rose', 145, 30.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Violet flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (252, 'Dusky Quill', 'dahlia', 145, 11.00, true, {'autumn'}, 'Good for cutting. Flowering starts in autumn, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (253, 'Early Whisper', 'dahlia', 60, 11.95, true, {'summer', 'autumn'}, 'Good for cutting. Apricot flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (254, 'Winter Feather', 'rose', 155, 16.00, true, {'spring', 'summer'}, 'Makes a dense, rounded bush. Apricot flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (255, 'Lantern Mantle', 'honeysuckle', 420, 20.00, true, {'spring', 'summer'}, 'A vigorous climbing vine. Plum flowers from spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (256, 'Amber Haze', 'honeysuckle', 260, 19.50, true, {'summer', 'autumn'}, 'Climbs a fence in two seasons. Flowering starts in summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (257, 'Lantern Feather', 'rose', 220, 28.95, true, {'autumn'}, 'An arching shrub for the back of a border. Its violet buds open in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (258, 'Indigo Whisper', 'salvia', 75, 9.95, true, {'spring', 'summer'}, 'Attracts bees all day. Flowering starts in spring, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (259, 'Silver Ferry', 'iris', 35, 15.50, true, {'spring', 'summer'}, 'Forms a neat, slowly spreading clump. Its plum buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (260, 'Ivory Cascade', 'honeysuckle', 280, 16.95, true, {'spring', 'summer'}, 'A vigorous climbing vine. Its pink buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (261, 'Gilded Bell', 'iris', 50, 6.00, true, {'summer'}, 'Forms a neat, slowly spreading clump. Its red buds open in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (262, 'Ashen Mantle', 'iris', 100, 11.00, true, {'spring', 'summer'}, 'Needs full sun on its roots. Scented blue blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (263, 'Russet Cascade', 'hellebore', 45, 9.50, true, {'spring'}, 'Seeds itself gently in shade. Flowering starts in early spring, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (264, 'Saffron Mantle', 'hellebore', 25, 13.95, true, {'spring'}, 'Thrives under trees. White flowers from early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (265, 'Crimson Feather', 'iris', 110, 14.00, true, {'summer'}, 'Likes wet ground beside a pond. Scented apricot blooms in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (266, 'Velvet Parade', 'honeysuckle', 360, 13.00, true, {'spring', 'summer'}, 'Attracts moths after dark. Flowering starts in early spring, in plum.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (267, 'Orchard Haze', 'clematis', 365, 14.95, true, {'summer'}, 'Twines round wires and canes. Apricot flowers from summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (268, 'Frosted Quill', 'iris', 75, 6.50, true, {'summer'}, 'Forms a neat, slowly spreading clump. Flowering starts in late summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (269, 'Early Cascade', 'geranium', 60, 7.00, true, {'summer'}, 'Trails over the edge of a wall. Flowering starts in summer, in blue.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (270, 'Silver Crown', 'iris', 80, 15.95, true, {'summer'}, 'Likes wet ground beside a pond. Flowering starts in late summer, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (271, 'Pewter Whisper', 'iris', 30, 7.95, true, {'summer'}, 'Likes wet ground beside a pond. Flowering starts in late summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (272, 'Indigo Comet', 'clematis', 350, 20.00, true, {'summer'}, 'Will climb through an old hedge. Its cream buds open in summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (273, 'Harbour Whisper', 'honeysuckle', 345, 24.95, true, {'autumn'}, 'Attracts moths after dark. Scented white blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (274, 'Moonlit Tide', 'hellebore', 25, 12.50, true, {'winter'}, 'Thrives under trees. Flowering starts in late winter, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (275, 'Pewter Echo', 'clematis', 235, 15.00, true, {'summer', 'autumn'}, 'Twines round wires and canes. Flowering starts in late summer, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (276, 'Velvet Drift', 'hellebore', 50, 17.00, true, {'winter', 'spring'}, 'Seeds itself gently in shade. Its blue buds open in winter.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (277, 'Indigo Cascade', 'honeysuckle', 590, 16.50, true, {'autumn'}, 'Climbs a fence in two seasons. Its red buds open in autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (278, 'Lantern Tide', 'geranium', 55, 6.50, true, {'spring'}, 'Trails over the edge of a wall. Its plum buds open in late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (279, 'Ember Echo', 'hellebore', 50, 22.00, true, {'spring'}, 'Thrives under trees. Flowering starts in spring, in red.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (280, 'Amber Comet', 'salvia', 75, 11.00, true, {'summer', 'autumn'}, 'Aromatic leaves on woody stems. Scented blue blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (281, 'Pewter Mantle', 'rose', 195, 34.95, true, {'spring', 'summer'}, 'A compact shrub with few thorns. Its white buds open in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (282, 'Moonlit Ribbon', 'dahlia', 120, 10.95, true, {'autumn'}, 'Dark leaves on upright stems. Its cream buds open in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (283, 'Velvet Comet', 'clematis', 285, 16.95, true, {'spring'}, 'Climbs quickly over an arch. Flowering starts in late spring, in white.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (284, 'Harbour Spire', 'dahlia', 55, 7.00, true, {'summer'}, 'Strong stems that need no stake. Pink flowers from late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (285, 'Ember Flame', 'dahlia', 150, 6.95, true, {'autumn'}, 'Dark leaves on upright stems. Flowering starts in late autumn, in violet.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (286, 'Indigo Bell', 'clematis', 335, 24.00, true, {'summer', 'autumn'}, 'Twines round wires and canes. Flowering starts in late summer, in pink.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (287, 'Pewter Bell', 'geranium', 30, 8.50, false, {'spring'}, 'Spreads into a low carpet. Scented pink blooms in early spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (288, 'Ivory Halo', 'rose', 190, 31.95, true, {'autumn'}, 'An arching shrub for the back of a border. Plum flowers from early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (289, 'Ashen Bell', 'geranium', 40, 8.00, false, {'spring'}, 'A spreading plant for dry shade. Scented white blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (290, 'Lantern Ribbon', 'dahlia', 80, 12.95, true, {'summer', 'autumn'}, 'Dark leaves on upright stems. Flowering starts in late summer, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (291, 'Frosted Comet', 'clematis', 375, 20.95, true, {'spring', 'summer'}, 'Twines round wires and canes. Flowering starts in late spring, in yellow.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (292, 'Ashen Flame', 'iris', 30, 6.00, true, {'summer'}, 'Likes wet ground beside a pond. Scented white blooms in early summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (293, 'Orchard Parade', 'honeysuckle', 270, 22.00, true, {'spring'}, 'A vigorous climbing vine. Scented yellow blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (294, 'Orchard Ferry', 'dahlia', 150, 7.00, true, {'autumn'}, 'Good for cutting. Flowering starts in early autumn, in apricot.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (295, 'Gilded Echo', 'honeysuckle', 250, 20.50, true, {'spring', 'summer'}, 'Attracts moths after dark. Plum flowers from late spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (296, 'Crimson Crown', 'clematis', 350, 18.95, true, {'summer'}, 'Twines round wires and canes. Its apricot buds open in late summer.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (297, 'Crimson Whisper', 'honeysuckle', 430, 17.50, true, {'autumn'}, 'Attracts moths after dark. Red flowers from late autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (298, 'Russet Crown', 'rose', 235, 19.95, true, {'autumn'}, 'Makes a dense, rounded bush. Scented yellow blooms in early autumn.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (299, 'Frosted Spire', 'iris', 45, 10.50, true, {'spring', 'summer'}, 'Needs full sun on its roots. Scented pink blooms in spring.');
INSERT INTO plants (id, name, kind, height_cm, price, in_stock, seasons, description)
  VALUES (300, 'Russet Mantle', 'rose', 160, 28.00, true, {'autumn'}, 'An arching shrub for the back of a border. Scented yellow blooms in early autumn.');

INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (1, '2025-02-08', 'Cold frame', 72, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (1, '2025-04-09', 'Cold frame', 120, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (1, '2025-09-08', 'Cold frame', 108, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (1, '2025-09-09', 'Cold frame', 48, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (2, '2025-04-28', 'South house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (2, '2025-06-23', 'South house', 12, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (2, '2025-07-06', 'South house', 72, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (2, '2025-08-07', 'South house', 60, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (3, '2025-02-07', 'South house', 48, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (3, '2025-02-17', 'South house', 36, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (3, '2025-06-10', 'South house', 96, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (3, '2025-07-14', 'South house', 84, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (4, '2025-04-03', 'South house', 96, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (4, '2025-04-23', 'South house', 120, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (4, '2025-05-13', 'South house', 48, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (4, '2025-06-24', 'South house', 120, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (5, '2025-02-10', 'Cold frame', 36, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (5, '2025-03-14', 'Cold frame', 48, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (5, '2025-05-19', 'Cold frame', 72, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (5, '2025-07-26', 'Cold frame', 12, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (6, '2025-02-10', 'South house', 60, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (6, '2025-02-26', 'South house', 60, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (6, '2025-03-08', 'South house', 96, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (6, '2025-09-27', 'South house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (7, '2025-02-07', 'North house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (7, '2025-06-02', 'North house', 120, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (7, '2025-07-15', 'North house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (7, '2025-07-16', 'North house', 108, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (8, '2025-02-24', 'South house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (8, '2025-03-05', 'South house', 72, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (8, '2025-07-05', 'South house', 108, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (8, '2025-07-30', 'South house', 120, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (9, '2025-02-14', 'North house', 60, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (9, '2025-06-19', 'North house', 60, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (9, '2025-07-24', 'North house', 84, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (9, '2025-09-09', 'North house', 48, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (10, '2025-04-09', 'North house', 120, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (10, '2025-05-24', 'North house', 36, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (10, '2025-06-02', 'North house', 60, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (10, '2025-09-07', 'North house', 108, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (11, '2025-05-04', 'North house', 60, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (11, '2025-05-05', 'North house', 96, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (11, '2025-07-06', 'North house', 108, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (11, '2025-07-25', 'North house', 60, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (12, '2025-06-04', 'South house', 96, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (12, '2025-07-26', 'South house', 24, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (12, '2025-09-24', 'South house', 12, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (12, '2025-09-26', 'South house', 84, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (13, '2025-02-21', 'Cold frame', 120, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (13, '2025-03-11', 'Cold frame', 24, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (13, '2025-05-25', 'Cold frame', 48, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (13, '2025-07-24', 'Cold frame', 96, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (14, '2025-04-17', 'Cold frame', 12, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (14, '2025-04-21', 'Cold frame', 36, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (14, '2025-05-06', 'Cold frame', 36, 'Two trays arrived dry');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (14, '2025-05-10', 'Cold frame', 36, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (15, '2025-03-02', 'North house', 24, 'A week late');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (15, '2025-08-11', 'North house', 36, 'Bare roots');
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (15, '2025-09-13', 'North house', 72, null);
INSERT INTO deliveries (plant_id, day, greenhouse, quantity, note) VALUES (15, '2025-09-16', 'North house', 36, 'Two trays arrived dry');

FLUSH;
