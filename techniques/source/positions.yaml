version: 1
positions:
  aic:
    marks: r1c5=1,2 r2c1=2,3,4,5,6,7,8,9 r3c1=2,3,4,5,6,7,8,9 r4c1=2,3,4,5,6,7,8,9 r5c1=1,3,4,5,6,7,8,9
      r5c2=1,3,4,5,6,7,8,9 r5c3=1,3,4,5,6,7,8,9 r5c4=1,3,4,5,6,7,8,9 r5c6=1,3,4,5,6,7,8,9
      r5c7=1,3,4,5,6,7,8,9 r5c8=1,3,4,5,6,7,8,9 r6c1=2,3,4,5,6,7,8,9 r7c1=2,3,4,5,6,7,8,9
      r8c1=2,3,4,5,6,7,8,9 r9c1=2,3,4,5,6,7,8,9
    concludes: [r5c9 - 1]
  allowed-digits:
    size: 6
    rules: [parity-cells r2c2-r4c5 parity "odd"]
    concludes: [r2c2 - 2 4 6]
  als-chain:
    digits: r1c1=9 r1c8=2 r1c9=6 r2c2=7 r2c3=2 r2c5=1 r2c6=6 r2c9=5 r3c1=4 r3c3=6 r4c4=6 r4c5=8
      r5c1=6 r5c5=9 r5c8=4 r6c4=5 r6c7=6 r7c1=1 r7c4=2 r7c5=6 r8c1=5 r8c2=6 r8c4=1 r8c5=7
      r8c8=8 r9c2=2 r9c3=9 r9c4=8 r9c5=4 r9c8=6
    marks: r1c6=7,8 r3c6=2,7,8 r4c6=1,2,4,7 r5c6=1,2,7 r6c6=1,2,4,7 r7c7=3,5,7,9 r8c7=2,3,9
    concludes: [r1c7 - 1]
  als-xy-wing:
    marks: r1c1=1,2 r2c2=1,6,7 r2c5=6,7 r2c9=3,6,7 r5c1=2,4,5 r5c4=4,5 r5c8=3,4,5
    concludes: [r1c8 - 3, r2c8 - 3, r3c8 - 3, r4c9 - 3, r5c9 - 3, r6c9 - 3]
  als-xz:
    marks: r1c1=1,2 r5c1=1,3,4 r5c2=3,4 r5c5=2,3,4
    concludes: [r1c5 - 2]
  area-count:
    rules: [cage r1c1-r1c2-r2c1-r2c2 total 28, cage r1c8-r1c9-r2c8-r2c9 total 28, cage r8c1-r8c2-r9c1-r9c2
        total 28, cage r8c8-r8c9-r9c8-r9c9 total 28]
    concludes: [r3c3 - 1 2 3, r3c4 - 1 2 3, r3c5 - 1 2 3, r3c6 - 1 2 3, r3c7 - 1 2 3, r4c3
        - 1 2 3, r4c7 - 1 2 3, r5c3 - 1 2 3, r5c7 - 1 2 3, r6c3 - 1 2 3, r6c7 - 1 2 3, r7c3
        - 1 2 3, r7c4 - 1 2 3, r7c5 - 1 2 3, r7c6 - 1 2 3, r7c7 - 1 2 3]
  beside-an-end:
    chart: |
      bosanowa
      - - - -
      - . . .
      - - . .
      - - - -
    digits: r1c1=2
    after: [gap-transfer]
    concludes: [r1c3 = 4]
  between-range:
    rules: ['between r3c3-r3c4 ends ["r3c2","r3c5"]']
    marks: r3c2=3,4 r3c5=6,7
    concludes: [r3c3 - 1 2 3 7 8 9, r3c4 - 1 2 3 7 8 9]
  block-corners:
    chart: |
      bosanowa
      - - - - - - - -
      - - - . - - . .
      - - - - - - . .
      - - - . - - . .
      - - - - - - - -
      . - - - . . . .
    digits: r1c2=8 r2c3=5
    marks: r1c1=4,5 r1c3=5,9 r2c2=5,6,7,9 r3c3=4,5,8
    concludes: [r1c1 = 4]
  broken-rule:
    size: 6
    rules: [parity-cells r2c2 parity "odd"]
    marks: r2c2=2,4
    concludes: [broken]
  bug-plus-one:
    digits: r1c1=2 r1c2=7 r1c3=8 r1c4=9 r1c5=4 r1c6=3 r1c7=1 r1c8=5 r1c9=6 r2c1=6 r2c2=9 r2c3=3
      r2c4=1 r2c5=7 r2c6=5 r3c2=5 r3c4=8 r3c5=6 r3c6=2 r3c7=3 r3c8=9 r3c9=7 r4c1=3 r4c2=1
      r4c3=7 r4c4=2 r4c5=5 r4c6=8 r4c9=9 r5c1=9 r5c2=4 r5c3=2 r5c4=6 r5c5=3 r5c6=7 r6c1=8
      r6c2=6 r6c3=5 r6c4=4 r6c5=9 r6c6=1 r6c7=2 r6c8=7 r6c9=3 r7c1=7 r7c2=8 r7c3=9 r7c4=3
      r7c5=1 r7c6=4 r8c1=5 r8c2=2 r8c4=7 r8c5=8 r8c6=6 r8c7=9 r8c8=3 r9c2=3 r9c3=6 r9c4=5
      r9c5=2 r9c6=9 r9c7=7 r9c9=8
    concludes: [r2c8 = 4]
  cage-combinations:
    rules: [cage r4c4-r4c5-r5c5 total 23]
    concludes: [r4c4 - 1 2 3 4 5 7, r4c5 - 1 2 3 4 5 7, r5c5 - 1 2 3 4 5 7]
  case-combinations:
    rules: ['line-choice r3c1-r3c2-r3c3-r3c4-r3c5 kinds ["renban","nabner"] min 1 max 2']
    marks: r3c3=2,4
    concludes: [case r3c1 r3c2 r3c3 r3c4 r3c5 - 1]
  case-in-houses:
    rules: ['line-choice r3c1-r3c2-r3c3-r3c4-r3c5 kinds ["modular","entropic","parity"] min
        2 max 2']
    concludes: [case r3c1 r3c2 r3c3 r3c4 r3c5 - 0]
  case-split:
    size: 6
    marks: r1c1=1,2 r1c5=1,3 r2c2=2,3
    concludes: [r1c2 - 3, r1c3 - 3, r2c4 - 3, r2c5 - 3, r2c6 - 3]
  cell-value:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true']
    digits: r1c1=3
    hidden: {modifier r1c1: doubled}
    concludes: [value r1c1 - 1 2 3 4 8]
  circle-houses:
    size: 6
    rules: [counting-circles r1c1-r1c5-r3c2]
    concludes: [case r1c1 r1c5 r3c2 - 1]
  circle-sum:
    size: 6
    rules: [counting-circles r1c1-r2c4-r3c2-r5c5]
    concludes: [case r1c1 r2c4 r3c2 r5c5 - 1]
  circle-variety:
    size: 6
    rules: [counting-circles r1c1-r1c5-r4c4]
    concludes: [case r1c1 r1c5 r4c4 - 0, case r1c1 r1c5 r4c4 - 0, case r1c1 r1c5 r4c4 - 1]
  circles-in-house:
    size: 6
    rules: [counting-circles r1c1-r1c5-r2c2-r2c5-r3c1-r3c3-r4c4-r4c5-r4c6-r5c2-r5c3-r5c6-r6c3-r6c4-r6c6]
    digits: r5c5=1 r6c6=4
    after: [impossible-case]
    concludes: [finding r5c2 r5c3 r5c6]
  clashing-clues:
    size: 6
    rules: [cage r3c1-r3c2 total 5, cage r3c5-r3c6 total 6]
    concludes: [r3c1 - 1 4, r3c2 - 1 4]
  clashing-ways:
    size: 6
    rules: [yin-yang, cage r1c1-r1c2 total 11 if uniform, cage r1c4-r1c5 total 10 if uniform]
    concludes: [finding r1c1 r1c2 r1c4 r1c5]
  class-colouring:
    rules: [kropki r3c1-r3c2 white, kropki r3c2-r3c3 white, kropki r3c3-r3c4 white, kropki
        r3c4-r3c5 white]
    marks: r3c8=2,4 r3c9=6,8
    concludes: [r3c1 - 2 4 6 8, r3c2 - 1 3 5 7 9, r3c3 - 2 4 6 8, r3c4 - 1 3 5 7 9, r3c5 -
        2 4 6 8]
  class-pattern:
    size: 6
    rules: [parity r2c2-r2c3-r3c4-r4c4]
    marks: r2c2=2,4
    concludes: [r2c3 - 2 4 6, r3c4 - 1 3 5, r4c4 - 2 4 6]
  clue-chain:
    rules: [kropki r3c3-r3c4 black]
    marks: r3c3=1,3 r3c4=2,6 r7c4=1,6
    concludes: [r7c3 - 1]
  clue-colours:
    size: 4
    rules: [yin-yang, kropki r2c2-r2c3 white if uniform]
    hidden: {shade r2c2: shaded, shade r2c3: shaded}
    concludes: [case r2c2 r2c3 - 0]
  clue-count:
    size: 6
    rules: ['look-and-say r2c2-r2c3-r3c3-r3c4 counts [{"digit":5,"count":2}]']
    marks: r2c3=1,2,3,4 r3c3=1,2,3,4
    concludes: [r2c2 = 5, r3c4 = 5]
  clue-needs:
    rules: [cage r3c1-r3c2 total 5, cage r3c5-r3c6 total 5]
    concludes: [finding r3c1 r3c2]
  clue-wing:
    size: 6
    rules: [kropki r1c1-r1c2 black]
    marks: r1c1=2,3 r1c2=4,6 r5c1=2,6
    concludes: [r2c1 - 6, r5c2 - 6, r6c2 - 6]
  colour-block:
    size: 6
    rules: [yin-yang, cage r3c3-r3c4-r4c3-r4c4 total 10 if uniform]
    concludes: [case r3c3 r3c4 r4c3 r4c4 - 1]
  colour-count:
    size: 6
    rules: [parity r1c1-r2c2-r1c3, kropki r1c4-r1c5 white]
    digits: r1c6=5
    concludes: [r1c1 - 1 3, r1c3 - 1 3]
  colour-links:
    size: 4
    rules: [yin-yang, kropki r3c2-r4c2 white if uniform, kropki r3c3-r4c3 white if uniform]
    digits: r3c3=4 r4c1=3 r4c2=4
    after: [impossible-case, settled-case]
    concludes: [finding r3c2 r3c3]
  combination-chain:
    rules: [cage r3c1-r3c2-r3c3 total 9]
    marks: r2c2=3,5 r3c9=1,4
    after: [cage-combinations]
    concludes: [r3c4 - 1 4, r3c5 - 1 4, r3c6 - 1 4, r3c7 - 1 4, r3c8 - 1 4]
  combination-fit:
    rules: [cage r3c3-r3c4-r4c4 total 12]
    marks: r4c4=4,5,6
    concludes: [r3c3 - 8]
  confined-digit:
    size: 6
    rules: [cage r3c1-r3c2 total 7]
    digits: r3c3=1 r4c5=3
    concludes: [r3c1 - 2 5, r3c2 - 2 5]
  confined-mark:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true', cage r1c1-r1c2 total 8]
    after: [value-bounds]
    concludes: [modifier r2c1 - 1, modifier r2c2 - 1]
  confined-marks:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true']
    hidden: {modifier r1c2: plain, modifier r1c4: plain, modifier r3c2: plain, modifier r3c4: plain}
    concludes: [modifier r2c1 - 1, modifier r2c3 - 1, modifier r4c1 - 1, modifier r4c3 - 1]
  continuous-loop:
    size: 6
    marks: r2c2=1,2 r2c5=2,3 r5c2=1,4 r5c5=3,4
    concludes: [r1c2 - 1, r1c5 - 3, r2c1 - 2, r2c3 - 2, r2c4 - 2, r2c6 - 2, r3c2 - 1, r3c5
        - 3, r4c2 - 1, r4c5 - 3, r5c1 - 4, r5c3 - 4, r5c4 - 4, r5c6 - 4, r6c2 - 1, r6c5 -
        3]
  crowded-line:
    size: 6
    rules: [sandwich r1c4-r2c4-r3c4-r4c4-r5c4-r6c4 sum 2]
    digits: r1c1=1 r1c2=2 r1c3=4 r1c6=6 r2c5=2
    marks: r2c4=1,4
    after: [sandwich-length, sandwich-filling]
    concludes: [r3c4 - 4]
  crust-positions:
    size: 6
    rules: [sandwich r1c6-r2c6-r3c6-r4c6-r5c6-r6c6 sum 4]
    digits: r4c1=3 r4c2=4
    marks: r4c6=1,6
    concludes: [span r1c6 r2c6 r3c6 r4c6 r5c6 r6c6 - 0 1 3 4 5 7 8 10 11 14]
  cut-off:
    size: 6
    rules: [yin-yang]
    hidden: {shade r2c2: shaded, shade r5c6: unshaded, shade r6c5: unshaded}
    concludes: [shade r6c6 - 1]
  dead-combination:
    rules: [cage r3c1-r3c2-r3c3 total 12]
    marks: r3c9=1,5,6
    concludes: [finding r3c1 r3c2 r3c3]
  digit-sets:
    size: 6
    rules: [renban r2c2-r2c3-r3c3]
    digits: r2c2=2
    concludes: [r2c3 - 5 6, r3c3 - 5 6]
  distinct-bounds:
    rules: ['arrow r4c2-r4c3-r4c4 bulb ["r4c1"]']
    concludes: [r4c1 - 1 2 3 4 5, r4c2 - 7 8 9, r4c3 - 7 8 9, r4c4 - 7 8 9]
  doll-digits:
    size: 6
    rules: ['doll-sum r4c1-r4c2-r4c3-r4c4-r4c5-r4c6 sums [3]']
    after: [doll-length]
    concludes: [r4c1 - 3]
  doll-filling:
    size: 6
    rules: ['doll-sum r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 sums [5]']
    digits: r3c1=6
    after: [doll-length]
    concludes: [case r3c1 r3c2 r3c3 r3c4 r3c5 r3c6 - 0]
  doll-length:
    size: 6
    rules: ['doll-sum r6c6-r6c5-r6c4-r6c3-r6c2-r6c1 sums [5]']
    concludes: [case r6c1 r6c2 r6c3 r6c4 r6c5 r6c6 - 2 3 6]
  dot-digits:
    rules: [kropki r4c4-r4c5 black]
    concludes: [r4c4 - 5 7 9, r4c5 - 5 7 9]
  doubly-linked-als:
    marks: r1c1=1,2,3,4 r1c2=1,2,3,4 r1c9=1,2 r2c3=3,4
    concludes: [r1c3 - 1 2 3 4, r1c4 - 1 2, r1c5 - 1 2, r1c6 - 1 2, r1c7 - 1 2, r1c8 - 1 2,
      r2c1 - 3 4, r2c2 - 3 4, r3c1 - 3 4, r3c2 - 3 4, r3c3 - 3 4]
  either-way:
    size: 6
    rules: [thermo r2c2-r2c3-r3c4 orientation "either"]
    concludes: [r2c3 - 1]
  emptied-cell:
    size: 6
    rules: [cage r2c2-r2c3 total 5]
    marks: r2c2=1,2,3,4 r2c3=1,2,3,4 r2c6=1,4
    concludes: [r2c2 - 1 4, r2c3 - 1 4]
  empty-rectangle:
    digits: r2c2=1 r2c3=9 r2c5=7 r3c2=7 r3c3=6 r3c5=3 r4c5=9 r5c5=4 r6c5=2 r7c5=1 r9c5=6
    concludes: [r8c1 - 5]
  end-of-line:
    chart: |
      bosanowa
      - - - -
      - . 2 .
    concludes: [r1c3 = 4]
  ends-apart:
    size: 6
    rules: ['between r3c2-r3c3-r3c4 ends ["r3c1","r3c5"]']
    concludes: [finding r3c1 r3c5]
  enumeration:
    size: 6
    rules: [thermo r3c2-r3c3]
    marks: r3c2=2,3 r3c3=1,2,4,5
    concludes: [r3c3 - 1 2]
  equal-cells:
    size: 6
    rules: [thermo r1c1-r2c1-r3c1-r4c1-r5c1]
    digits: r2c4=4 r2c5=5
    marks: r1c1=1,2
    concludes: [finding r1c1 r2c6]
  finned-jellyfish:
    digits: r1c2=7 r1c3=8 r1c5=6 r1c6=9 r1c8=1 r1c9=3 r2c1=2 r2c3=6 r2c4=3 r2c5=7 r2c6=1 r2c8=4
      r2c9=8 r4c1=6 r4c3=7 r4c5=8 r4c6=4 r4c8=3 r4c9=9 r7c5=4 r7c6=8 r7c7=3 r7c8=9 r7c9=1
    concludes: [r8c1 - 5, r8c2 - 5, r9c1 - 5, r9c2 - 5]
  finned-swordfish:
    digits: r1c2=3 r1c3=1 r1c5=6 r1c6=2 r1c7=4 r1c8=8 r1c9=9 r4c1=9 r4c2=2 r4c3=8 r4c5=7 r4c6=6
      r4c8=1 r4c9=4 r7c2=9 r7c3=6 r7c4=1 r7c5=4 r7c6=3 r7c9=8
    concludes: [r8c7 - 5, r9c7 - 5]
  finned-x-wing:
    digits: r1c1=8 r1c3=4 r1c4=3 r1c5=1 r1c6=7 r1c7=2 r1c9=9 r5c1=4 r5c3=6 r5c4=7 r5c5=8 r5c6=9
      r5c7=3
    concludes: [r4c8 - 5, r6c8 - 5]
  forced-copies:
    size: 6
    rules: [counting-circles r1c1-r1c2-r4c4-r6c6]
    digits: r1c3=4 r1c4=5 r1c5=6 r1c6=2
    concludes: [case r1c1 r1c2 r4c4 r6c6 - 0]
  found-group:
    size: 6
    regions: ''
    rules: ['constructed-regions size 6 borders [["r1c3","r1c4"],["r1c3","r2c3"],["r1c4","r2c4"],["r2c2","r2c3"],["r2c2","r3c2"],["r2c4","r2c5"],["r2c5","r3c5"],["r3c1","r3c2"],["r3c1","r4c1"],["r3c3","r4c3"],["r3c5","r3c6"],["r3c5","r4c5"],["r3c6","r4c6"],["r4c1","r4c2"],["r4c2","r5c2"],["r4c5","r4c6"],["r4c5","r5c5"],["r5c2","r5c3"],["r5c3","r6c3"],["r5c4","r5c5"],["r5c4","r6c4"],["r6c3","r6c4"]]
        joins []']
    digits: r5c1=2
    marks: r6c2=1,3,4,5,6 r6c3=1,3,4,5,6
    after: [allowed-digits, region-growth]
    concludes: [r4c6 - 2]
  gap-transfer:
    chart: |
      bosanowa
      - 3 .
      - - .
      - - -
      . . -
    concludes: [gap r1c1 r2c1 - 0 2 4 5 6 7 8]
  gauge-reading:
    size: 6
    rules: ['pressure-gauge type "high" cell r4c4 neighbours ["r3c3","r3c4","r3c5","r4c3","r4c5"]']
    marks: r4c3=2,3,4,5,6 r4c5=2,3,4,5,6
    concludes: [r4c4 - 2]
  hidden-cage:
    rules: [cage r1c1-r1c2-r1c3 total 12, cage r2c1-r2c2-r2c3 total 18]
    concludes: [finding r3c1 r3c2 r3c3]
  hidden-cage-digits:
    size: 6
    rules: ['cage-shapes size 3 hidden [{"clue":"r1c1","sum":7,"known":[]}] free []']
    digits: r1c2=6
    marks: r1c1=1,2,4
    after: [allowed-digits]
    concludes: [cage r1c2 - 1]
  hidden-cage-shapes:
    size: 6
    rules: ['cage-shapes size 3 hidden [{"clue":"r1c1","sum":7,"known":[]}] free []']
    digits: r1c2=6
    after: [hidden-cage-digits, allowed-digits]
    concludes: [cage r1c3 - 1, cage r2c1 - 0]
  hidden-pair:
    digits: r1c5=1 r1c8=2 r5c1=1 r8c1=2 r2c2=7 r3c3=8
    concludes: [r2c3 - 3 4 5 6 9, r3c2 - 3 4 5 6 9]
  hidden-quad:
    digits: r1c4=1 r1c6=2 r1c7=3 r1c9=4 r4c1=1 r5c1=2 r7c1=3 r9c1=4
    concludes: [r2c2 - 5 6 7 8 9, r2c3 - 5 6 7 8 9, r3c2 - 5 6 7 8 9, r3c3 - 5 6 7 8 9]
  hidden-single:
    size: 6
    digits: r1c5=4 r4c1=4 r2c2=1
    concludes: [r2c3 = 4]
  hidden-subset:
    size: 12
    marks: r1c1=1,2,5,6 r1c2=1,2,3,7 r1c3=2,3,4 r1c4=6,7,8,9,10,11,12 r1c5=3,4,5,12 r1c6=6,7,8,9,10,11,12
      r1c7=6,7,8,9,10,11,12 r1c8=6,7,8,9,10,11,12 r1c9=1,4,5 r1c10=6,7,8,9,10,11,12 r1c11=6,7,8,9,10,11,12
      r1c12=6,7,8,9,10,11,12
    concludes: [r1c1 - 6, r1c2 - 7, r1c5 - 12]
  hidden-triple:
    digits: r1c4=1 r1c6=2 r1c8=3 r4c1=1 r6c1=2 r8c1=3 r2c2=7
    concludes: [r2c3 - 4 5 6 8 9, r3c2 - 4 5 6 8 9, r3c3 - 4 5 6 8 9]
  house-count:
    rules: [cage r3c1-r3c2 total 5, cage r3c5-r3c6 total 5]
    after: [clue-needs]
    concludes: [r3c3 - 1 2, r3c4 - 1 2, r3c7 - 1 2, r3c8 - 1 2, r3c9 - 1 2]
  houses-count:
    size: 6
    rules: [cage r3c1-r4c1 total 3, cage r3c5-r4c5 total 4]
    after: [clue-needs]
    concludes: [r3c2 - 1, r3c3 - 1, r3c4 - 1, r3c6 - 1, r4c2 - 1, r4c3 - 1, r4c4 - 1, r4c6
        - 1]
  impossible-case:
    size: 6
    rules: [thermo r2c2-r2c3-r3c4 orientation "either"]
    marks: r2c2=5,6 r2c3=3,4
    concludes: [case r2c2 r2c3 r3c4 - 0]
  index-thirds:
    rules: [index r1c1-r2c1-r3c1 axis "column"]
    concludes: [finding r1c1 r2c1, finding r1c1 r3c1, finding r2c1 r3c1]
  jellyfish:
    digits: r1c2=7 r1c3=8 r1c5=6 r1c6=9 r1c8=1 r1c9=3 r2c1=2 r2c3=6 r2c4=3 r2c5=7 r2c6=1 r2c8=4
      r2c9=8 r4c1=6 r4c3=7 r4c5=8 r4c6=4 r4c8=3 r4c9=9 r7c3=2 r7c5=4 r7c6=8 r7c7=3 r7c8=9
      r7c9=1
    concludes: [r3c1 - 5, r3c2 - 5, r3c4 - 5, r3c7 - 5, r5c1 - 5, r5c2 - 5, r5c4 - 5, r5c7
        - 5, r6c1 - 5, r6c2 - 5, r6c4 - 5, r6c7 - 5, r8c1 - 5, r8c2 - 5, r8c4 - 5, r8c7 -
        5, r9c1 - 5, r9c2 - 5, r9c4 - 5, r9c7 - 5]
  known-marks:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true', cage r1c1-r1c2 total 7]
    hidden: {modifier r1c1: doubled, modifier r1c2: plain}
    concludes: [finding r1c1 r1c2]
  law-of-leftovers:
    size: 6
    regions: AAAAAB ABBBBB CCCDDD CCCDDD EEEFFF EEEFFF
    concludes: [finding r1c6 r2c1]
  letter-places:
    size: 6
    rules: [clone r1c1-r4c4]
    marks: r2c5=1,2 r2c6=2,3
    concludes: [r1c1 - 4 5 6]
  letter-values:
    size: 6
    rules: ['cage-expressions cages [{"cells":["r2c2"],"expression":{"op":"letter","name":"A"}},{"cells":["r3c3"],"expression":{"op":"letter","name":"B"}},{"cells":["r4c4","r4c5"],"expression":{"op":"multiply","left":{"op":"letter","name":"A"},"right":{"op":"letter","name":"B"}}}]
        distinct true']
    digits: r4c4=4 r4c5=6
    after: [sum-remainder]
    concludes: [letter - 1 3 4 6, letter - 1 3 4 6]
  line-ends:
    rules: ['between r4c3-r4c4-r4c5-r4c6-r4c7 ends ["r4c2","r4c8"]']
    concludes: [r4c2 - 4 5 6]
  line-palette:
    size: 6
    rules: [limited-digits r2c2-r2c3-r3c4-r4c5 max 2]
    digits: r2c6=5
    concludes: [r3c4 - 5]
  line-palette-known:
    size: 6
    rules: [limited-digits r2c2-r2c3-r3c4-r4c5 max 2]
    digits: r2c2=1 r2c3=4
    concludes: [r3c4 - 2 3 5 6, r4c5 - 2 3 5 6]
  line-twin:
    size: 6
    rules: [limited-digits r2c2-r2c3-r3c3 max 2]
    concludes: [finding r2c2 r3c3]
  linked-clues:
    rules: [kropki r3c1-r3c2 black, kropki r3c2-r3c3 black]
    concludes: [r1c1 - 2 4, r1c2 - 2 4, r1c3 - 2 4, r2c1 - 2 4, r2c2 - 2 4, r2c3 - 2 4, r3c4
        - 2 4, r3c5 - 2 4, r3c6 - 2 4, r3c7 - 2 4, r3c8 - 2 4, r3c9 - 2 4]
  listed-digits:
    size: 6
    rules: ['quadruple r2c3-r2c4-r3c3-r3c4 digits [1,4]']
    digits: r2c1=1 r2c6=4
    concludes: [r3c3 - 2 3 5 6, r3c4 - 2 3 5 6]
  locked-candidates:
    size: 6
    digits: r2c1=1 r2c2=2 r2c3=3 r5c3=5
    concludes: [r1c4 - 4, r1c5 - 4, r1c6 - 4]
  lockout-range:
    rules: ['lockout r4c4-r4c5 ends ["r4c3","r4c6"] gap 4']
    concludes: [r4c4 - 5, r4c5 - 5]
  long-count:
    rules: [cage r1c1-r1c2 total 11, cage r1c8-r1c9 total 9, cage r2c1-r2c2 total 6, cage
        r2c8-r2c9 total 9, cage r8c1-r8c2 total 5, cage r8c8-r8c9 total 17, cage r9c1-r9c2
        total 17, cage r9c8-r9c9 total 9, cage r3c5-r3c6 total 8, cage r3c7-r4c7 total 17,
      cage r5c7-r6c7 total 10, cage r7c6-r7c7 total 11, cage r7c4-r7c5 total 13, cage r6c3-r7c3
        total 9, cage r4c3-r5c3 total 12]
    concludes: [r3c3 - 3 4 5 6 7 8 9, r3c4 - 3 4 5 6 7 8 9]
  marked-once:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true']
    digits: r1c1=3
    hidden: {modifier r1c1: doubled, modifier r3c4: doubled}
    concludes: [r3c4 - 3]
  marked-somewhere:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true']
    digits: r1c1=3 r2c3=3 r3c2=3
    hidden: {modifier r1c1: plain, modifier r2c3: plain, modifier r3c2: plain}
    concludes: [r4c4 = 3, modifier r4c4 - 0]
  mate-places:
    rules: [flat-mates digit 5 above 1 below 9]
    digits: r2c5=5 r3c8=5
    concludes: [r1c1 - 9]
  modular-digits:
    size: 6
    rules: [hidden-modular r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 extent "first-x"]
    marks: r3c1=4
    concludes: [r3c2 - 1 4]
  modular-filling:
    rules: [sandwich r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9 sum 9, hidden-modular r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9
        extent "between-ends"]
    digits: r3c1=1
    after: [sandwich-length, modular-length, crust-positions]
    concludes: [r3c2 - 2 4 5 6 7 8]
  modular-fit:
    size: 6
    rules: [hidden-modular r5c1-r5c2-r5c3-r5c4-r5c5-r5c6 extent "first-x"]
    digits: r5c4=1
    concludes: [r5c1 - 5]
  modular-length:
    rules: [hidden-modular r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9 extent "between-ends"]
    concludes: [span r3c1 r3c2 r3c3 r3c4 r3c5 r3c6 r3c7 r3c8 r3c9 - 2 5 10 13 17 20 23 28
        32]
  nabner-spread:
    rules: [nabner r4c3-r4c4-r4c5-r4c6]
    concludes: [finding r4c3 r4c4 r4c5 r4c6]
  naked-pair:
    size: 6
    marks: r2c1=2,5 r2c5=2,5
    concludes: [r2c2 - 2 5, r2c3 - 2 5, r2c4 - 2 5, r2c6 - 2 5]
  naked-quad:
    marks: r1c1=1,2 r1c4=2,3 r1c5=3,4 r1c9=1,4
    concludes: [r1c2 - 1 2 3 4, r1c3 - 1 2 3 4, r1c6 - 1 2 3 4, r1c7 - 1 2 3 4, r1c8 - 1 2
        3 4]
  naked-single:
    size: 6
    digits: r3c1=1 r3c6=2 r1c3=3 r6c3=5 r4c2=6
    concludes: [r3c3 = 4]
  naked-subset:
    size: 12
    marks: r1c1=1,2 r1c2=2,3 r1c3=3,4 r1c5=4,5 r1c9=1,5
    concludes: [r1c4 - 1 2 3 4 5, r1c6 - 1 2 3 4 5, r1c7 - 1 2 3 4 5, r1c8 - 1 2 3 4 5, r1c10
        - 1 2 3 4 5, r1c11 - 1 2 3 4 5, r1c12 - 1 2 3 4 5]
  naked-triple:
    marks: r2c1=1,2 r2c5=2,3 r2c8=1,3
    concludes: [r2c2 - 1 2 3, r2c3 - 1 2 3, r2c4 - 1 2 3, r2c6 - 1 2 3, r2c7 - 1 2 3, r2c9
        - 1 2 3]
  nearly-filled:
    size: 6
    rules: [summit r2c2-r2c3-r3c3]
    digits: r2c2=2 r2c3=4
    concludes: [r3c3 - 1 2 3]
  neighbour-range:
    chart: |
      bosanowa
      - - - . . .
      - - - . . .
      - - - - - -
      - . - . . .
      - - - - - .
    digits: r1c3=2
    concludes: [r1c2 - 5 6 7 8 9]
  nested-trial:
    marks: r1c1=1,9 r1c4=1,2,3 r1c7=1,2,3 r3c8=2,3 r4c4=2,3 r4c8=2,3
    concludes: [r1c1 - 1]
  no-repeats:
    size: 6
    rules: [yin-yang, cage r2c3-r3c3-r3c4 total 9 if uniform]
    digits: r2c3=2 r3c3=1
    hidden: {shade r2c3: shaded, shade r3c3: shaded, shade r3c4: shaded}
    after: [clue-colours, settled-case]
    concludes: [r3c4 - 2]
  only-way-out:
    size: 6
    rules: [yin-yang]
    hidden: {shade r2c2: shaded, shade r6c6: shaded, shade r5c6: unshaded}
    concludes: [shade r6c5 - 0]
  opposite-colours:
    rules: [kropki r1c2-r2c2 white, kropki r2c2-r2c3 white, kropki r2c3-r2c4 white]
    marks: r1c2=1,3,4 r2c4=4,5,7
    concludes: [finding r1c2 r2c4]
  overlapping-clues:
    size: 6
    rules: [cage r3c1-r3c2-r3c3 total 8, kropki r3c1-r3c2 black]
    concludes: [r3c1 - 3 4 6, r3c2 - 3 4 6]
  parity-total:
    rules: [kropki r3c1-r3c2 white, kropki r3c3-r3c4 white, kropki r3c5-r3c6 white, kropki
        r3c7-r3c8 white]
    concludes: [r3c9 - 2 4 6 8]
  partner-digits:
    size: 6
    rules: [kropki r3c3-r3c4 white]
    marks: r3c3=2,5
    concludes: [r3c4 - 2 5]
  pattern-fit:
    rules: [ten-line r4c1-r4c2-r4c3-r4c4-r5c4-r6c4-r6c5-r6c6-r6c7-r6c8]
    digits: r4c1=3 r4c2=4
    concludes: [r4c3 - 5 6 7 8 9]
  pattern-ways:
    rules: [ten-line r4c1-r4c2-r4c3-r4c4-r5c4-r6c4-r6c5-r6c6-r6c7-r6c8]
    marks: r4c1=4,6 r4c2=2,3,6 r4c3=2,3,7
    concludes: [r4c1 - 6]
  pointed-copy:
    rules: ['pointing-arrow cell r5c5 ray ["r5c4","r5c3","r5c2"] target "source" source r4c4']
    marks: r5c5=1,2,3
    concludes: [r5c5 - 1]
  pointer:
    size: 6
    rules: [index r1c1-r2c1-r3c1-r4c1-r5c1-r6c1 axis "column"]
    digits: r4c1=6
    concludes: [r4c6 = 1]
  pointing-letter:
    size: 6
    rules: [palindrome r2c1-r1c2-r2c2-r3c3-r4c3]
    digits: r1c3=4 r2c5=1 r4c1=2
    concludes: [finding r1c1 r5c2]
  region-edges:
    size: 6
    regions: ''
    rules: ['constructed-regions size 6 borders [] joins []']
    digits: r1c3=5 r2c4=5
    marks: r1c4=1,2,3,4,6
    hidden: {edge r1c3 r1c4: joined}
    concludes: [edge r1c4 r2c4 - 0]
  region-growth:
    size: 6
    regions: ''
    rules: ['constructed-regions size 6 borders [] joins []']
    hidden: {edge r1c1 r1c2: a border}
    concludes: [edge r1c1 r2c1 - 1]
  remaining-combinations:
    size: 6
    rules: [cage r3c3-r3c4-r4c4 total 8, renban r3c3-r3c4-r4c4-r4c5]
    after: [clue-needs]
    concludes: [r3c3 - 5 6, r3c4 - 5 6, r4c4 - 5 6]
  required-digit:
    rules: [cage r2c1-r2c2-r2c3 total 8]
    concludes: [r1c1 - 1, r1c2 - 1, r1c3 - 1, r2c4 - 1, r2c5 - 1, r2c6 - 1, r2c7 - 1, r2c8
        - 1, r2c9 - 1, r3c1 - 1, r3c2 - 1, r3c3 - 1]
  reverse-index:
    size: 6
    rules: [index r2c1 axis "column"]
    marks: r2c1=2,3,4
    concludes: [r2c5 - 1, r2c6 - 1]
  rim-colours:
    size: 6
    rules: [yin-yang]
    hidden: {shade r1c1: shaded, shade r1c4: shaded, shade r6c4: unshaded}
    concludes: [shade r1c2 - 0, shade r1c3 - 0]
  room-for-others:
    size: 6
    rules: ['tardis cell r2c2 neighbours ["r1c2","r2c1","r2c3"]']
    concludes: [r2c2 - 1 2 3]
  rule-of-45:
    rules: [cage r1c1-r1c2-r1c3 total 12, cage r2c1-r3c1 total 14, cage r2c2-r2c3-r3c2 total
        15]
    concludes: [r3c3 = 4]
  run-digits:
    rules: [run-sum r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9 sum 7]
    marks: r3c1=8,9
    concludes: [run r3c1 - 1]
  sandwich-digits:
    size: 6
    rules: [sandwich r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 sum 12]
    after: [sandwich-length]
    concludes: [r3c1 - 3 4 5]
  sandwich-filling:
    size: 6
    rules: [sandwich r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 sum 4]
    marks: r3c2=1,2,3,6
    after: [sandwich-length]
    concludes: [span r3c1 r3c2 r3c3 r3c4 r3c5 r3c6 - 1]
  sandwich-length:
    size: 6
    rules: [sandwich r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 sum 12]
    concludes: [span r3c1 r3c2 r3c3 r3c4 r3c5 r3c6 - 0 1 2 4 5 6 7 9 10 11 12 13 14]
  set-equivalence:
    digits: r1c1=2 r1c2=6 r1c8=3 r1c9=9 r2c1=5 r2c2=8 r2c8=6 r2c9=1 r8c1=4 r8c2=3 r8c8=2 r8c9=5
      r9c1=8 r9c2=2 r9c8=9 r9c9=3
    concludes: [r3c3 - 7, r3c4 - 7, r3c5 - 7, r3c6 - 7, r3c7 - 7, r4c3 - 7, r4c7 - 7, r5c3
        - 7, r5c7 - 7, r6c3 - 7, r6c7 - 7, r7c3 - 7, r7c4 - 7, r7c5 - 7, r7c6 - 7, r7c7 -
        7]
  sets-of-every-way:
    size: 6
    rules: ['line-choice r1c3-r2c3-r3c3 kinds ["renban","nabner"] min 1 max 1']
    concludes: [finding r1c3 r2c3 r3c3]
  settled-case:
    size: 6
    rules: [thermo r2c2-r2c3-r3c4 orientation "either"]
    marks: r2c2=5,6 r2c3=3,4
    after: [impossible-case]
    concludes: [finding r2c3 r3c4, finding r2c2 r2c3]
  shared-gaps:
    chart: |
      bosanowa
      - . . . . .
      - - - . . .
      - - - . . .
      - . - - . .
      - - - - - -
    digits: r3c3=4
    marks: r2c3=3,5
    concludes: [r2c2 - 2 4 6 8, gap r2c2 r2c3 - 0 1 3 5 6 7 8]
  shared-sight:
    rules: [pair r1c1-r2c1 sum 10]
    marks: r3c3=3,7
    concludes: [r1c1 - 3]
  short-contradiction:
    marks: r1c1=1,9 r1c5=1,2 r1c9=1,4 r5c5=2,3 r5c9=3,4
    concludes: [r1c1 - 1]
  simple-colouring:
    marks: r1c2=1,2,3,4,6,7,8,9 r1c3=1,2,3,4,6,7,8,9 r1c4=1,2,3,4,6,7,8,9 r1c6=1,2,3,4,6,7,8,9
      r1c7=1,2,3,4,6,7,8,9 r1c8=1,2,3,4,6,7,8,9 r1c9=1,2,3,4,6,7,8,9 r2c5=1,2,3,4,6,7,8,9
      r3c5=1,2,3,4,6,7,8,9 r4c5=1,2,3,4,6,7,8,9 r5c1=1,2,3,4,6,7,8,9 r5c3=1,2,3,4,6,7,8,9
      r5c4=1,2,3,4,6,7,8,9 r5c6=1,2,3,4,6,7,8,9 r5c7=1,2,3,4,6,7,8,9 r5c8=1,2,3,4,6,7,8,9
      r5c9=1,2,3,4,6,7,8,9 r6c5=1,2,3,4,6,7,8,9 r7c5=1,2,3,4,6,7,8,9 r8c5=1,2,3,4,6,7,8,9
      r9c5=1,2,3,4,6,7,8,9
    concludes: [r2c2 - 5, r3c2 - 5, r4c1 - 5, r6c1 - 5]
  skyscraper:
    digits: r1c2=6 r1c3=4 r1c5=1 r1c6=7 r1c7=8 r1c8=2 r1c9=9 r5c2=2 r5c3=6 r5c4=7 r5c6=9 r5c7=3
      r5c8=8 r5c9=1
    concludes: [r2c5 - 5, r3c5 - 5, r4c4 - 5, r6c4 - 5]
  skyscraper-count:
    size: 6
    rules: [skyscraper r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 visible 2]
    digits: r3c3=6
    marks: r3c1=1,2,3
    concludes: [r3c1 - 1]
  skyscraper-room:
    size: 6
    rules: [skyscraper r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 visible 4]
    concludes: [r3c1 - 4 5 6, r3c2 - 5 6, r3c3 - 6]
  spread-copies:
    size: 6
    rules: ['quadruple r2c3-r2c4-r3c3-r3c4 digits [5,5]']
    concludes: [r2c1 - 5, r2c2 - 5, r2c5 - 5, r2c6 - 5]
  spread-digits:
    size: 6
    rules: ['pressure-gauge type "high" cell r4c4 neighbours ["r3c3","r3c4","r3c5","r4c3","r4c5"]']
    digits: r4c4=3
    marks: r4c3=4,5,6
    after: [settled-case]
    concludes: [r3c1 - 1 2, r3c2 - 1 2, r3c6 - 1 2, r4c5 - 4 5 6]
  starved-house:
    rules: [little-killer r1c5-r2c4-r3c3-r4c2-r5c1 sum 20]
    digits: r1c1=5 r1c3=6 r3c1=7 r3c3=8 r1c5=4 r5c1=4
    marks: r2c4=1,2,3 r4c2=1,2,3
    concludes: [r2c4 - 2, r4c2 - 2]
  subset-through-copies:
    size: 6
    rules: [palindrome r1c1-r2c2-r3c3-r4c4]
    marks: r1c1=1,2 r4c6=1,2
    concludes: [r1c6 - 1 2]
  sum-algebra:
    rules: [cage r3c1-r3c2-r3c3 total 14, pair r3c1-r3c2 sum 10]
    concludes: [r3c3 = 4]
  sum-bounds:
    size: 6
    rules: [little-killer r1c5-r2c4-r3c3 sum 16]
    concludes: [r1c5 - 1 2 3, r2c4 - 1 2 3, r3c3 - 1 2 3]
  sum-combinations:
    rules: ['arrow r4c3-r4c4-r4c5 bulb ["r4c2"]']
    digits: r4c2=7
    concludes: [r4c3 - 3 5 6 8 9, r4c4 - 3 5 6 8 9, r4c5 - 3 5 6 8 9]
  sum-completion:
    size: 6
    rules: [little-killer r1c5-r2c4-r3c3 sum 10]
    marks: r2c4=1,2,6 r3c3=1,2,5
    concludes: [r1c5 - 1]
  sum-in-letters:
    rules: [palindrome r2c3-r3c4-r4c5, 'arrow r2c3-r3c4-r4c5 bulb ["r1c2"]']
    concludes: [finding r1c2 r2c3 r3c4]
  sum-pair:
    size: 6
    rules: [cage r3c3-r3c4 total 7]
    digits: r1c3=2 r6c3=6
    concludes: [r3c4 - 1 5]
  sum-parity:
    size: 6
    rules: [cage r2c2-r2c3-r3c3 total 11]
    marks: r2c2=2,4,6 r2c3=1,3,5
    concludes: [r3c3 - 1 3 5]
  sum-remainder:
    size: 6
    rules: [cage r2c2-r2c3-r3c3 total 12]
    digits: r2c2=2 r2c3=6
    concludes: [r3c3 = 4]
  sums-over-houses:
    rules: [cage r1c1-r1c2-r2c1-r2c2 total 14, cage r1c3-r1c4-r2c3-r2c4 total 26, cage r1c5-r1c6-r1c7-r2c5-r2c6-r2c7
        total 33, cage r1c8-r1c9-r2c8 total 13]
    concludes: [r2c9 = 4]
  swordfish:
    digits: r1c2=3 r1c3=1 r1c5=6 r1c6=2 r1c7=4 r1c8=8 r1c9=9 r4c1=9 r4c2=2 r4c3=8 r4c5=7 r4c6=6
      r4c8=1 r4c9=4 r7c2=9 r7c3=6 r7c4=1 r7c5=4 r7c6=3 r7c8=7 r7c9=8
    concludes: [r2c1 - 5, r2c4 - 5, r2c7 - 5, r3c1 - 5, r3c4 - 5, r3c7 - 5, r5c1 - 5, r5c4
        - 5, r5c7 - 5, r6c1 - 5, r6c4 - 5, r6c7 - 5, r8c1 - 5, r8c4 - 5, r8c7 - 5, r9c1 -
        5, r9c4 - 5, r9c7 - 5]
  thermo-bounds:
    size: 6
    rules: [thermo r2c2-r2c3-r2c4-r3c4]
    concludes: [r2c2 - 4 5 6, r2c3 - 1 5 6, r2c4 - 1 2 6, r3c4 - 1 2 3]
  three-in-a-row:
    rules: [summit r4c3-r4c4-r4c5]
    digits: r4c3=3 r4c5=6
    concludes: [r4c4 - 2 7 8]
  tied-sum:
    rules: [cage r3c3-r3c4-r4c3 total 18, thermo r3c4-r4c4, thermo r4c3-r4c4]
    marks: r4c4=5,6,7,8,9
    concludes: [r4c4 - 5]
  tile-cases:
    chart: |
      bosanowa
      - . . - - -
      - - - - . -
      - - - - - -
      . . - . . .
    digits: r2c4=4
    marks: r1c4=2,6
    concludes: [r1c5 = 2]
  tile-equation:
    chart: |
      bosanowa
      2 4 - - - -
    concludes: [r1c3 - 1 3 4 5 7 8 9]
  tile-pair:
    chart: |
      bosanowa
      . - . - . . . .
      - - . - . . . .
      - - . - - . . .
      - - - - - . . .
      - - - . - - . -
      - - - . - - - -
      - . - - - . . -
      - - - - - - - -
    marks: r6c6=1,5 r6c7=1,3,5 r6c8=2,6
    concludes: [r6c8 = 2]
  tile-parity:
    chart: |
      bosanowa
      . . - - - . .
      - - - . - - -
      - - - . - - -
      . . - - - . .
    digits: r2c2=7 r3c3=6
    concludes: [r1c3 - 2 4 6 8]
  tile-survey:
    chart: |
      bosanowa 1-20
      - - - - .
      - - - . .
      - - - . .
      - - . . .
      - - - - -
      - - - - -
    digits: r1c1=2 r1c3=4 r1c4=2 r3c1=4 r6c4=5
    marks: r1c2=2,3,4 r2c1=2,3,4 r2c2=2,4 r2c3=2,3,4,6 r3c2=2,3,4,6 r3c3=2,4,6,8 r4c1=2,3,4,5,6,7,8
      r4c2=2,3,4,6 r5c1=2,3,4,5,6,7,8,9,10,11,12 r5c2=3,4,5,6,7,8,9,10,11,12 r5c3=3,5,9,10
      r5c4=3,5,7 r5c5=2,4,5,10 r6c1=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18 r6c2=3,4,5,6,7,8,9,10,11,12,13,14,15
      r6c3=4,5,6,8,10 r6c5=3,5,10
    after: [end-of-line, neighbour-range, gap-transfer, tile-cases, shared-gaps, tile-parity,
      across-a-gap, block-corners, tile-pair]
    concludes: [r5c1 - 11 12]
  tile-test:
    chart: |
      bosanowa
      - - . .
      - 5 . .
      - - - -
    marks: r3c2=2,6
    concludes: [r3c2 = 6]
  too-few-partners:
    rules: [whispers r4c3-r4c4-r4c5 gap 5]
    marks: r4c3=1,2,3,4,6,7,8,9 r4c4=1,2,3,4,6,7,8,9 r4c5=1,2,3,4,6,7,8,9
    concludes: [r4c4 - 4 6]
  trial:
    digits: r1c2=1 r1c5=2 r1c6=8 r1c7=6 r1c9=3 r2c1=6 r2c5=3 r2c6=7 r2c7=1 r2c8=2 r3c2=2 r3c4=5
      r3c5=6 r3c6=1 r3c7=4 r3c9=9 r4c1=1 r4c2=3 r4c3=6 r4c4=8 r4c5=7 r4c6=5 r4c7=9 r4c8=4
      r4c9=2 r5c4=2 r5c5=4 r5c6=6 r5c7=3 r6c1=2 r6c2=4 r6c4=1 r6c5=9 r6c6=3 r6c8=6 r6c9=7
      r7c4=7 r7c5=1 r7c6=9 r7c7=2 r8c3=2 r8c4=3 r8c6=4 r9c3=1 r9c4=6 r9c6=2 r9c7=7
    marks: r8c2=6,7,9 r8c9=1,6
    concludes: [r5c8 - 5 8]
  turbot-fish:
    digits: r1c1=2 r1c3=6 r2c2=7 r2c3=9 r2c5=2 r3c1=8 r3c2=4 r3c3=3 r3c5=1 r4c5=7 r5c5=9 r6c5=6
      r7c5=4 r9c5=3
    concludes: [r8c1 - 5]
  two-neighbours:
    chart: |
      bosanowa
      - 3 .
      3 - .
      - 6 -
      . . -
    concludes: [r1c1 - 1 3 4 5 7 8 9]
  two-rules-one-pair:
    size: 6
    rules: [thermo r3c3-r3c4, kropki r3c3-r3c4 black]
    concludes: [r3c4 - 1 3 5]
  two-string-kite:
    digits: r1c1=8 r1c3=4 r1c4=3 r1c5=1 r1c6=7 r1c7=2 r1c9=9 r3c1=1 r4c1=2 r5c1=4 r6c1=7 r7c1=6
      r9c1=3
    concludes: [r8c8 - 5]
  unique-rectangle:
    marks: r1c1=1,2 r1c4=1,2 r2c1=1,2 r2c4=1,2,5,7
    concludes: [r2c4 - 1 2]
  value-bounds:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true', cage r1c1-r1c2 total 8]
    concludes: [finding r1c1 r1c2]
  value-combinations:
    size: 4
    rules: ['value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r2c1","r2c2"],["r1c3","r1c4","r2c3","r2c4"],["r3c1","r3c2","r4c1","r4c2"],["r3c3","r3c4","r4c3","r4c4"],["r1c1","r1c2","r1c3","r1c4"],["r2c1","r2c2","r2c3","r2c4"],["r3c1","r3c2","r3c3","r3c4"],["r4c1","r4c2","r4c3","r4c4"],["r1c1","r2c1","r3c1","r4c1"],["r1c2","r2c2","r3c2","r4c2"],["r1c3","r2c3","r3c3","r4c3"],["r1c4","r2c4","r3c4","r4c4"]]
        count 1 atMostOne [] distinct true', cage r1c1-r1c2 total 10]
    concludes: [r1c1 - 1, r1c2 - 1]
  w-wing:
    digits: r9c2=3 r9c3=4 r9c4=5 r9c6=6 r9c7=7 r9c8=8 r9c9=9
    marks: r1c1=1,2 r5c5=1,2
    concludes: [r1c5 - 1, r5c1 - 1]
  weighted-total:
    size: 6
    rules: [product-cage r2c3-r3c3-r3c4 product 60 distinct false]
    marks: r2c3=2,3,4,6 r3c3=2,3,4,6
    concludes: [r3c4 = 5]
  whisper-middle:
    rules: [whispers r4c3-r4c4-r5c5-r5c6 gap 5]
    concludes: [r4c3 - 5, r4c4 - 5, r5c5 - 5, r5c6 - 5]
  whisper-polarity:
    rules: [whispers r4c3-r4c4-r5c5-r5c6 gap 5]
    marks: r4c3=2,3
    concludes: [r4c4 - 1 2 3 4 5, r5c5 - 5 6 7 8 9, r5c6 - 1 2 3 4 5]
  x-chain:
    marks: r1c2=1,2,3,4,6,7,8,9 r1c3=1,2,3,4,6,7,8,9 r1c5=1,2,3,4,6,7,8,9 r1c6=1,2,3,4,6,7,8,9
      r1c7=1,2,3,4,6,7,8,9 r1c8=1,2,3,4,6,7,8,9 r1c9=1,2,3,4,6,7,8,9 r4c1=1,2,3,4,6,7,8,9
      r4c2=1,2,3,4,6,7,8,9 r4c3=1,2,3,4,6,7,8,9 r4c5=1,2,3,4,6,7,8,9 r4c6=1,2,3,4,6,7,8,9
      r4c8=1,2,3,4,6,7,8,9 r4c9=1,2,3,4,6,7,8,9 r7c1=1,2,3,4,6,7,8,9 r7c3=1,2,3,4,6,7,8,9
      r7c4=1,2,3,4,6,7,8,9 r7c5=1,2,3,4,6,7,8,9 r7c6=1,2,3,4,6,7,8,9 r7c8=1,2,3,4,6,7,8,9
      r7c9=1,2,3,4,6,7,8,9
    concludes: [r2c2 - 5, r3c2 - 5, r8c1 - 5, r9c1 - 5]
  x-sum-digits:
    rules: [x-sum r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9 sum 10]
    marks: r3c1=3,4
    concludes: [r3c2 - 4 7 8 9]
  x-sum-filling:
    rules: [x-sum r3c1-r3c2-r3c3-r3c4-r3c5-r3c6-r3c7-r3c8-r3c9 sum 10]
    marks: r3c1=2,3 r3c2=1,2,5,6
    concludes: [r3c1 - 2]
  x-sum-length:
    size: 6
    rules: [x-sum r3c1-r3c2-r3c3-r3c4-r3c5-r3c6 sum 6]
    concludes: [r3c1 - 1 4 5 6]
  x-wing:
    size: 6
    digits: r2c1=2 r2c3=3 r2c4=6 r2c6=4 r5c1=6 r5c3=2 r5c4=4 r5c6=1
    concludes: [r1c2 - 5, r1c5 - 5, r3c2 - 5, r3c5 - 5, r4c2 - 5, r4c5 - 5, r6c2 - 5, r6c5
        - 5]
  xy-chain:
    marks: r1c1=1,2 r1c5=2,3 r5c5=3,4 r5c9=1,4
    concludes: [r1c9 - 1, r5c1 - 1]
  xy-wing:
    size: 6
    marks: r2c2=1,2 r2c5=1,3 r5c2=2,3
    concludes: [r5c5 - 3]
  xyz-wing:
    size: 6
    marks: r1c1=1,2,3 r1c5=1,3 r2c2=2,3
    concludes: [r1c2 - 3, r1c3 - 3]
  zipper-centre:
    size: 6
    rules: [zipper r2c1-r2c2-r2c3-r2c4-r2c5]
    concludes: [r2c3 - 1 2 3 4]
