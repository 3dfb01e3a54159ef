# English, which every other language translates. docs/translating.md says how to add one.
#
# An id that begins with error_ is an error, and the rest of it is the error's `code` in JSON. Programs
# compare that, so it never changes.

## Lists, numbers and cells

language_name = English
language_name_in_ascii = English
to_read_this_language = For English: set language { $code }
between_headings = { " · " }
between_phrases = { ", " }
between_sentences = { " " }
between_items = { ", " }
before_last_of_all = { " and " }
before_last_choice = { " or " }
full_stop = { "." }
exclamation = !
labelled = { $label }: { $value }
capitalised = { CAPITALISED($words) }
as_sentence = { CAPITALISED($words) }.
place =
    { $n ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $n }th
    }
cell = row { $row }, column { $column }
up = up
left = left
down = down
right = right
count_cell =
    { $n ->
        [one] 1 cell
       *[other] { $n } cells
    }
count_day =
    { $n ->
        [one] 1 day
       *[other] { $n } days
    }
count_flag =
    { $n ->
        [one] 1 flag
       *[other] { $n } flags
    }
count_game =
    { $n ->
        [one] 1 game
       *[other] { $n } games
    }
count_player =
    { $n ->
        [one] 1 player
       *[other] { $n } players
    }
count_hour =
    { $n ->
        [one] 1 hour
       *[other] { $n } hours
    }
count_gap =
    { $n ->
        [one] 1 gap
       *[other] { $n } gaps
    }
count_lane =
    { $n ->
        [one] 1 lane
       *[other] { $n } lanes
    }
count_lucky_pick =
    { $n ->
        [one] 1 lucky pick
       *[other] { $n } lucky picks
    }
count_mark =
    { $n ->
        [one] 1 mark
       *[other] { $n } marks
    }
count_mine =
    { $n ->
        [one] 1 mine
       *[other] { $n } mines
    }
count_mistake =
    { $n ->
        [one] 1 mistake
       *[other] { $n } mistakes
    }
count_more_rated_game =
    { $n ->
        [one] 1 more rated game
       *[other] { $n } more rated games
    }
count_move =
    { $n ->
        [one] 1 move
       *[other] { $n } moves
    }
count_node =
    { $n ->
        [one] 1 node
       *[other] { $n } nodes
    }
count_step =
    { $n ->
        [one] 1 step
       *[other] { $n } steps
    }

## All games

error_solver_stopped = The solver ran out of time.
error_solver_stuck = The solver's methods do not reach that far.
error_impossible_position = The position is impossible, or has no move left.
error_unwritable_board = The board cannot be written: { $error }.
error_unreadable_board = The stored board is unreadable: { $error }.
error_board_of_another_game = That board belongs to another game.
solver_hints = plays one hint after another
moves_solve_it = Those moves, in that order, solve it.
moves_do_not_solve_it = Those moves do not solve it.
error_no_odds = { $game } has no odds to show.
error_computer_does_not_play = The computer does not play { $game }.
error_unknown_option = { $game } has no option { $word }. It takes: { $options }.
width = Width
height = Height
error_cell_below_one = Row { $row }, column { $col } is out of range: rows and columns count from 1.
error_row_out_of_range = Row { $row } is out of range: rows run from 1 to { $last }.
error_column_out_of_range = Column { $column } is out of range: columns run from 1 to { $last }.
error_option_needs_number = { $wanted }= takes a whole number, not { $typed }.
recording_ends = The search goes on, but the recording ends here.
error_bad_solver_name = A solver's name is one lower-case word, and { $name } is not.
error_solver_exists = There is already a solver called { $name }.
error_unknown_solver = No solver is called { $name }. Choose { $known }.
error_unknown_game = There is no game called { $name }. Choose { $games }.

## Tic-tac-toe and gomoku

inarow_freestyle = freestyle
inarow_exact = exact
inarow_random = random
inarow_easy = easy
inarow_medium = medium
inarow_hard = hard
inarow_expert = expert
winning_line = Line
side_x = X
side_o = O
black = Black
white = White
solver_easy = builds its own lines, and often overlooks yours
it_plays = It plays { $cell }.
it_plays_and_wins = It plays { $cell }, and has proved a win.
it_plays_and_draws = It plays { $cell }, and has proved a draw.
it_plays_and_loses = It plays { $cell }, though it has proved a loss.
review_win_to_loss = Move { $number }: { $side } at { $was } turned a win into a loss; { $best } wins.
review_win_to_draw = Move { $number }: { $side } at { $was } threw away a win; { $best } wins.
review_draw_to_loss = Move { $number }: { $side } at { $was } threw away a draw; { $best } draws.
review_allowed_win = Move { $number }: { $side } at { $was } allowed a forced win; { $best } holds on.
review_proved = This is proved.
review_estimate = This is an estimate.
move_scores = scores { $score }
error_inarow_size = A { $size } board is out of range: sizes run from 3x3 to 19x19.
error_tournament_size = A { $size } board is out of range: sizes run from 5x5 to 22x22.
error_line_length = k={ $k } is out of range: on { $size } it runs from 2 to { $longest }.
error_game_over = The game is over.
error_cell_taken = { CAPITALISED($cell) } is already taken by { $owner }.
error_renju_needs_five = Renju is five in a row, so it takes no other k and no side shorter than 5.
error_forbidden_overline = { $cell } is forbidden: it would make six or more in a row.
error_forbidden_double_four = { $cell } is forbidden: it would make two fours at once.
error_forbidden_double_three = { $cell } is forbidden: it would make two open threes at once.
error_uneven_marks = X has { $marks } and O has { $o }, but they take turns and X moves first
error_play_after_line = play went on after a line was made
error_inarow_move = A move is a row and a column, such as: 2 2
inarow_move = place a mark at row 2, column 2
tictactoe = Tic-tac-toe
tictactoe_tagline = bot or friend
tictactoe_goal = Take turns to mark a cell. The first to make a line across, down or diagonally wins.
tictactoe_options = 3x3 to 19x19, k=N, random|easy|medium|hard|expert, first|second
gomoku = Gomoku
gomoku_tagline = five in a row
gomoku_goal = Take turns to place a stone. The first to make five in a row, in any direction, wins.
gomoku_options = freestyle|exact|renju, swap2|balanced, WxH, k=N, random|easy|medium|hard|expert, level=1..10, first|second
look_at_row = Look at row { $row }.
hint_play = Play { $pos }.
hint_completes_line = One more mark makes { $k } in a row, and wins.
hint_must_block = { $other } threatens to make { $k } in a row here, so it must be blocked.
hint_threat = One mark in that row threatens to win at { $cell }, which { $other } must block.
hint_double_threat = One mark in that row threatens to win at { $cells }, and { $other } cannot block them all.
hint_wins = One move in that row wins, whatever { $other } does.
hint_draws = With best play the game is a draw, and one move in that row keeps it so.
hint_loses = { $other } can force a win; one move in that row holds out longest.
hint_seems_to_win = As far as the solver can see, one move in that row leads to a win.
hint_seems_to_lose = { $other } seems to be winning; one move in that row holds out longest.
hint_builds = One move in that row does most to build your lines and block theirs.
board = Board
three_in_a_row = Three in a row.
four_in_a_row = Four in a row.
four_with_room = Four in a row, with room to fork.
inarow_custom_about = Any size up to 19x19, and any length of line.
in_a_row = In a row
rule = Rule
freestyle_about = Five or more in a row win.
exact_about = Exactly five win; six do not.
analysis = Analysis
analysing = Thinking…
analysis_moves = Moves
analysis_graph = { $side }'s chances
analysis_variation = { $rank }. { $outlook }: { $moves }
analysis_to_move = { $side } to move
analysis_forced_win = { $side } wins by force
analysis_won = { $side } has won
analysis_drawn = A draw
analysis_first_steps = Place stones for both sides, or paste a game.
about_analysis = Try moves for both sides. 1, 2 and 3 mark the engine's best moves, with the mover's chances and the play that it expects. Numbered stones are a forced win. Paste moves such as h8 i9, an SGF or a Piskvork file to open it.
key_analyse = analyse
key_back_to_game = to the game
key_rule = rule
key_take_black = take Black
key_add_two = add two
key_play_white = play White
renju_legend = A red cross or ! is forbidden to Black: it would make six, two fours or two open threes.
forbidden_in_text = ! is forbidden to X.
export_record = Export the game
record_copied = Copied, if your terminal allows that. This command saves it:
help_analyse = the best moves in a finished game, or after these
help_export = the record of a gomoku game
error_bad_export = { $typed } does not fit. Type: export [MATCH] [sgf|psq|moves]
error_no_analysis = Only gomoku and tic-tac-toe have an analysis board.
error_analysis_closed = Analysis is closed to you until your game against a person is over.
renju_about = Black may not make six, two fours or two open threes at once.
opening = Opening
free_about = Begin anywhere. With best play, whoever begins wins.
swap2_about = One sets out three stones, and the other chooses a colour.
balanced_about = An even opening at random. The rematch swaps its sides.
inarow_renju = renju
inarow_free = free
inarow_swap2 = swap2
inarow_balanced = balanced
inarow_level = level{" "}
gomoku_move = the same by letter, with rows counted from the bottom
error_opening_needs_room = An opening rule needs five in a row, on at least { $least }x{ $least }.
error_point_off_board = { $point } is off a { $size } board.
error_no_such_choice = That is a choice in Swap2, and it is not open now.
error_unreadable_record = That is no game that can be read: { $error }
error_no_record_format = Only gomoku and tic-tac-toe, with their usual length of line, have records.
swap2_choices = Or type
swap2_first_three = Swap2: place stone { $number } of 3, for { $side }. Keep it even: your opponent picks a colour.
swap2_choice = Swap2: place a stone to play White, or take Black, or add two stones and let your opponent choose.
swap2_two_more = Swap2: add a stone for { $side }. Keep it even: after two, your opponent picks a colour.
swap2_last_choice = Swap2: place a stone to play White, or take Black.
hint_compare_colours = Which colour would you rather have, with White to move?
hint_white_is_better = White seems to stand better, and placing a stone takes White.
hint_black_is_better = Black seems to stand better.
hint_it_is_even = Neither colour seems to stand better.
hint_keeps_it_even = Your opponent picks a colour, so leave neither ahead.
hint_take_black = Take Black.
hint_add_two = Add two stones.
solver_rated = { $summary }, and is rated { $rating }
solver_careless = often overlooks your last move
solver_slips = plays at sight with a slip now and then
solver_at_sight = plays well at sight but reads nothing
solver_reads_ahead = reads ahead
wins_in = wins in { $moves }
loses_in = loses in { $moves }
size_15_about = The tournament size.
size_19_about = A Go board.
size_11_about = A shorter game.
solver_expert = searches for as long as it may; perfect on 3x3
threats_win = A run of threats wins from { $pos }.
solver_random = plays any free cell
solver_medium = sees your reply, but walks into forks
solver_hard = looks four moves ahead
error_rule_not_played = The solver { $solver } does not play the { $rule } rule.
move_wins_in = wins in { $moves }
move_loses_in = loses in { $moves }
move_draws = draws
looking_ahead = Looking { $depth } ahead: { $pos } { $outcome }.
course_forks = forks
course_threats = threes and fours
course_forced_wins = winning by force
theme_fork = forks
theme_stop_fork = stopping a fork
theme_five = from four to five
theme_open_three = open threes
theme_block_three = blocking an open three
theme_double_four = double fours
theme_four_three = four-three
theme_double_three = double threes
theme_continuous_fours = continuous fours
lesson_fork = A fork is one move that makes two threats. Your opponent can block only one, and you win with the other. Look for a free cell where two of your lines cross.
lesson_stop_fork = Before each move, ask where your opponent could fork. Take that cell, or spoil one of its lines. You may also make a threat of your own, unless the block would give them the fork.
lesson_five = A four is a line that one more stone turns into five. It may have a gap in it, and those are the ones that people miss. Check the rows, the columns and both diagonals before every move.
lesson_open_three = An open three is one stone short of four in a row with both ends free. Such a four cannot be stopped, since only one end can be blocked. So if you have an open three and the move, you win, even against another open three.
lesson_block_three = An open three must be answered at once, unless you have fours to play. Block it at an end, or in its gap. Choose the block that leaves your opponent no other run of fours.
lesson_double_four = A four forces your opponent to block. One stone that makes two fours wins, since only one can be blocked. Look where two lines of three cross, even lines that are closed at one end.
lesson_four_three = One stone makes a four and an open three. Your opponent must block the four, and the three then becomes an open four. This is how most games are won. Check that the block does not make a four of theirs.
lesson_double_three = One stone makes two open threes. Your opponent can block only one, and the other becomes an open four. It is slower than a four, so it works only while they have no fours to answer with.
lesson_continuous_fours = Every four has just one answer, so you can work out a run of them to the end. Each adds a stone that makes the next possible, until one is a four-three or a double four. The order matters, and so does where each block lands.
task_fork = { $side } to play and win.
task_defend = { $side } to play. Stop { $other } from winning.
task_double_three = { $side } to play and win by force. Make a threat that leaves a win by fours, whatever the reply.
task_fours = { $side } to play and win by force, before { $other } does.
solution_five = { $cell } completes the line.
solution_quiet = After { $cell }, { $side } threatens to win from { $cells }, and no one move of { $other }'s stops everything.
solution_double = { $cell } threatens to win at both { $one } and { $second }, and { $other } can block only one.
solution_fours = { $side } wins by { $moves }. Each of { $other }'s replies is forced.
solution_defence = { $other } could force a win by playing { $threat }. You stop that by playing { $cell }.
fault_loses = After { $cell }, { $other } plays { $reply } and wins.
fault_no_win = After { $cell }, { $other } plays { $reply }, and no run of threats wins.

## Mazes

maze_small = small
maze_medium = medium
maze_large = large
maze_dfs = dfs
maze_kruskal = kruskal
maze_wilson = wilson
maze_braided = braided
maze_clear = clear
maze_fog = fog
maze_start = start
maze_goal = goal
way_found = It found a way of { $steps_taken }.
way_found_in_fog = It found a way of { $steps_taken }, if the fog hides no walls.
hint_go = Go { $way }.
error_wall = A wall blocks the way { $way }.
error_wall_at_step = Step { $place } goes { $way } into a wall, so none was taken.
error_end_in_wall = The { $name }, at { $pos }, is not an open cell.
error_maze_not_rectangle = The maze is not a rectangle.
error_maze_without_ends = The maze has no start or no goal.
error_cell_outside_maze = The maze is { $own }, and has no { $outside }.
error_maze_all_walls = The maze has no open cell.
error_unclear_ends = The outer wall has { $gaps }, so the ends are not clear. Mark them S and G, or give --from and --to.
error_maze_not_made = A { $size } maze cannot be made: both sides must be odd, from 3 to { $max_side }.
error_maze_size = A { $size } maze is out of range: both sides must be odd, from 3 to { $max_side }.
error_maze_move = A move is steps in WASD letters, such as: ddss, or run d to the next junction
steps = Steps
shortest = Shortest
maze = Maze
maze_tagline = race or roam
maze_aim = Find the way from the top left to the bottom right.
maze_move_steps = steps: w up, a left, s down, d right
maze_move_run = follow the corridor to the next junction
maze_options = small|medium|large, an odd WxH, dfs|kruskal|wilson|braided, fog
no_way = No way leads to the goal.
error_no_way_from_here = No way leads to the goal from here.
hint_strayed = Your last step led away from the goal. Look behind you.
hint_ways = From here you can go { $ways }.
hint_dead_ends = Going { $ways } leads only to dead ends.
hint_distance_in_fog = By what you have seen, the goal may be as near as { $distance }.
hint_distance = The goal is { $distance } away.
size = Size
maze_small_about = 19x15.
maze_medium_about = 29x15.
maze_large_about = 59x39, which scrolls in a small window.
maze_custom_about = Any odd size.
maze_style = Style
maze_dfs_about = Depth-first: long, winding corridors.
maze_kruskal_about = Many short dead ends.
maze_wilson_about = Every possible maze is as likely as any other.
maze_braided_about = Loops, and more than one way through.
maze_sight = Sight
maze_clear_about = You see the whole maze.
maze_fog_about = You see only down the corridors.
solver_astar = tries the cells that look nearest the goal first
astar_estimate = A way through here takes at least { $estimate } steps, and none promises fewer.
solver_bidirectional = spreads waves from both ends until they meet
two_waves = One wave spreads from the start, and one from the goal.
solver_bfs = spreads a wave from the start
wave_distance = The wave is { $steps } from the start.
solver_dfs = follows corridors to their end; may take a long way
going_deeper = Going deeper.
backing_up = A dead end: backing up.
dead_ends_filled = Every dead end is filled one cell further.
detours = All that can be reached with { $steps } away from the goal.
solver_sweep = fills dead ends in bulk, then searches from both ends
waves_search_rest = Two waves, one from each end, search what is left.

## Minesweeper

mines_beginner = beginner
mines_intermediate = intermediate
mines_expert = expert
mines_noguess = noguess
mines_classic = classic
mines_option = mines=
hint_wrong_flag = One of your flags is wrong.
hint_flag_must_go = Your flag at { $cell } has to go.
odds_elsewhere = Away from the numbers it is { $chance }%.
loss_was_avoidable = { CAPITALISED($safe) } was safe, and { $risked }.
number_at = the { $number } at { $cell }
are_safe =
    { $n ->
        [one] { $cells } is safe
       *[other] { $cells } are safe
    }
are_mines =
    { $n ->
        [one] { $cells } is a mine
       *[other] { $cells } are mines
    }
needs_mines =
    { $n ->
        [one] 1 mine
       *[other] { $n } mines
    }
needs_more_mines =
    { $n ->
        [one] 1 more mine
       *[other] { $n } more mines
    }
pattern_all_mines = { CAPITALISED($first) } has only { $cells } left that can hold a mine, so { $mines }.
pattern_zero = { CAPITALISED($first) } touches no mine, so { $safe }.
pattern_satisfied =
    { $n ->
        [one] { CAPITALISED($first) } has its mine, at { $cells }, so { $safe }.
       *[other] { CAPITALISED($first) } has its mines, at { $cells }, so { $safe }.
    }
pattern_subset = { CAPITALISED($first) } needs { $needed } among { $shared }. That is all that { $second } needs, so { $safe }.
pattern_overlap = { CAPITALISED($first) } needs { $needed }, and { $second } allows only { $less } in the cells they share. So { $mines }.
pattern_overlap_with_safe = { CAPITALISED($first) } needs { $needed }, and { $second } allows only { $less } in the cells they share. So { $mines }, and { $safe }.
opening_safe = Opening what is safe.
first_click_safe = The first click is safe.
guessing_cell = No cell is certain: guessing { $cell }, at { $chance }%.
it_hit_a_mine = Its guess at { $blast } hit a mine.
cleared_without_guess = It cleared the board without a guess.
cleared_with_guesses = It cleared the board, with { $guesses }.
minesweeper = Minesweeper
mines_tagline = no guessing
mines_goal = Open every cell that holds no mine. A number counts the mines in the eight cells around it.
mines_move_open = open row 3, column 4
mines_move_flag = set or remove a flag
mines_move_chord = open around a number that has its flags
mines_move_odds = the chance of a mine in each cell
mines_options = beginner|intermediate|expert|evil, WxH mines=N, noguess|classic, logic=basic|patterns|deep, rows of * and . joined by /
error_minefield_not_rectangle = The minefield is not a rectangle.
error_no_start_yet = The board has no start yet.
error_mines_move = A move is a row and a column, such as: 3 4, flag 3 4 or chord 3 4
error_chord_not_open = { CAPITALISED($cell) } is not open: chord on a number.
error_all_open_around = { CAPITALISED($cell) } is already open, and so is all around it.
error_chord_needs_flags = The { $number } at { $pos } is already open. A chord needs { $needed } around it, not { $has }.
error_already_open = { CAPITALISED($cell) } is already open.
error_cell_flagged = { CAPITALISED($cell) } is flagged: take the flag off first.
mines = Mines
efficiency = Efficiency
at_this_pace = On pace for
error_minefield_size = A { $size } board is out of range: sizes run from 2x2 to { $max_side }x{ $max_side }.
error_mine_count = mines={ $mines } is out of range: { $size } has room for 1 to { $most }.
error_start_off_board = The start, at { $start }, is not on a { $size } board.
error_too_dense = { $mines } mines on { $size } are too dense to solve without guessing: noguess takes at most { $most } there. Use fewer mines, a larger board, or classic.
error_no_guess_free_board = No { $size } board with mines={ $mines } was found that needs no guess. Try another count, or classic.
hint_first_click = The first click is always safe.
hint_nothing_open = Nothing is open yet.
hint_unflag = Take the flag off { $pos }.
hint_open = Open { $pos }.
look_at = Look at { $place }.
error_only_mines_left = Only mines are left.
hint_too_many_layouts = There are too many layouts to count: this one is a guess.
hint_must_guess = There is nothing left to deduce: this one is a guess.
hint_by_all_numbers = No two numbers settle it, but every way to satisfy all of those nearby leaves { $cell } safe.
hint_no_mines_left = The numbers account for all { $total }. With no mines left, { $cell } is safe.
hint_by_mine_count = Of the { $total }, { $placed } can be placed for certain. No layout with exactly the { $left } left puts one at { $cell }.
hint_look_at_count = Look at the number of mines left.
risk = Its chance of a mine is { $chance }%.
guess_estimated = { $cell } looks the safest. { $risk } That is an estimate.
guess_safest = No cell is certain, and { $cell } is the safest. { $risk }
guess_coin_toss = No number can ever settle { $cell }, so it is best tried now, when it may tell something. { $risk }
guess_scored = No cell is certain. { $cell } best weighs its risk against what it may reveal. { $risk }
guess_enclosed = Nothing elsewhere can help in this pocket. Starting at { $cell } clears it most often: { $clears }%. { $risk }
guess_endgame = No cell is certain. Over every way to play on, { $cell } wins most often: { $wins }%. { $risk }
error_no_odds_yet = The first click is always safe, so there are no odds yet.
odds_safe = { $cells } certain to be safe.
odds_estimated = These are estimates. The safest seems { $cell }, at { $chance }%.
odds_safest = No cell is certain. The safest is { $cell }, at { $chance }%.
was_certain_mine = { $blast } had to be a mine
was_risk = the chance of a mine at { $blast } was { $risk }%
loss_was_luck = A forced guess, and as good as any: { $risked }.
loss_was_poor_guess = A forced guess, but { $risked }, and at { $safest } only { $least }%.
level = Level
mines_beginner_about = 9x9 with 10 mines.
mines_intermediate_about = 16x16 with 40 mines.
mines_expert_about = 30x16 with 99 mines.
mines_custom_about = Your own size and number of mines.
mines_mode = Board
mines_noguess_about = Starts opened, and deduction alone will finish it.
mines_classic_about = The first click is safe; after that you may have to guess.
mines_evil = evil
mines_basic = basic
mines_patterns = patterns
mines_deep = deep
mines_own = own board
mines_evil_about = 30x20 with 130 mines, and deep logic.
mines_basic_about = No guess, and one number at a time is enough.
mines_patterns_about = No guess, but it takes two numbers together, several times.
mines_deep_about = No guess, but several times it takes three numbers or more, or the mine count.
openings = Openings
clicks = Open+flag+chord
clicks_without_flags = No-flag clicks
guess_was_needless = Move { $number } was a guess: { $cell } had a { $risk }% chance of a mine, and { $safe } was safe.
time_went = The time went: { $spent }.
seconds_spent = { $seconds } s on { $what }
long_pause = Move { $number } took { $seconds } s, on { $what }, at { $cell }.
spent_on_flags = flags
spent_on_single_numbers = single numbers
spent_on_patterns = patterns
spent_on_deep_logic = deep logic
spent_on_guesses = guessing
key_next_remark = next remark
error_no_board_of_logic = No { $size } board with mines={ $mines } was found that needs just that logic. Try another count.
error_no_minefield = That is no minefield: { $error }.
error_own_board_is_solo = Whoever gives a board knows its mines, so it is played alone.
error_start_clears_board = The first click clears that whole board.
solver_exact = counts every layout that fits, and opens the safest cell
chances_exact = The chance of a mine, over every layout that fits the numbers.
chances_estimated = There are too many layouts to count, so these chances are estimates.
solver_lookahead = exact odds, and the guess that is likeliest to win
solver_patterns = reasons from one or two numbers, and guesses roughly
course_patterns = patterns
course_whole_board = the whole board
theme_counting = counting
theme_reduction = reduction
theme_many_numbers = many numbers at once
theme_mine_count = the mine count
theme_best_guess = the best guess
lesson_counting = A number says how many mines touch it, corners included. If it touches just that many hidden cells, they are all mines. If it already touches that many mines, its other hidden cells are safe.
lesson_one_one = Two 1s share some hidden cells, and one of them touches no others. Its mine must be in the shared cells. That mine satisfies the second 1 too, so the second's other cells are safe. Look for it at edges and corners.
lesson_one_two = A 1 and a 2 stand side by side. The cells that they share can hold only one mine, so the 2's other mine is in the cell beyond it. The shared cells then hold the 1's mine, and the cell beyond the 1 is safe.
lesson_one_two_one = 1-2-1 along a wall is the 1-2 pattern from both sides. The mines are next to the two 1s, and the cell next to the 2 is safe. So are the cells beyond the 1s. Learn it by sight.
lesson_reduction = Take the mines that you know away from each number. A 3 with two flags is a 1, and 2-3-2 with a flag at each is 1-2-1. Then look for the patterns that you know among what is left.
lesson_many_numbers = Sometimes no pair of numbers is enough. Suppose that a cell is a mine, and follow what that forces from number to number. If some number ends with too many mines or too few, the cell is safe.
lesson_mine_count = Near the end, the counter is one more number, and it touches every hidden cell. Work out how many mines the numbers need at least. If that is all that are left, every other cell is safe.
lesson_best_guess = When nothing is certain, compare the risks. Count the ways in which the mines could lie, and open the cell that is a mine in the fewest. Layouts that use fewer mines are usually likelier, and a cell far from any number may be safest.
task_safe_cell = Open a cell that is certain to be safe.
task_best_guess = No cell is certain. Open the one that is least likely to be a mine.
was_luck = that was luck: the chance of a mine at { $cell } was { $chance }%
other_half = In the same way the 1 at { $one } puts a mine at { $mine }, and then { $middle } is safe too.

## Sudoku

sudoku_easy = easy
sudoku_medium = medium
sudoku_hard = hard
sudoku_expert = expert
sudoku_blank = blank
sudoku_own = own puzzle
sudoku_draft = typing in
sudoku_notes = Notes
sudoku_corners = Corner marks
sudoku_colours = Colours
sudoku_clashes = Clashes
sudoku_remaining = Remaining
row = row { $n }
column = column { $n }
rows = rows { $numbers }
columns = columns { $numbers }
sudoku_box =
    { $n ->
        [1] the top-left box
        [2] the top box
        [3] the top-right box
        [4] the left box
        [5] the centre box
        [6] the right box
        [7] the bottom-left box
        [8] the bottom box
       *[9] the bottom-right box
    }
mistake_clash = { CAPITALISED($unit) } has two { $digit }s, and the one at { $cell } is wrong.
earlier_removed = Earlier hints took { $removed }.
earlier_removed_many = This rests on candidates that earlier hints took away.
error_paste_broken_at = That is no sudoku: { $error }.
error_paste_broken = That is no sudoku: { $error }.
that_removes = That removes { $removed }.
technique_step = { CAPITALISED($technique) }: { $reason }
chain_so = { $before }, so { $next }
chain_reason = if { $cell } is not { $digit }, then { $forced }. { $conclusion }
fish_uses_rows = in { $bases }, { $digit } fits only { $covers }, which uses up the { $digit }s of those rows.
fish_uses_columns = in { $bases }, { $digit } fits only { $covers }, which uses up the { $digit }s of those columns.
cell_is = { $cell } is { $digit }
what_follows_if = what follows if { $assumption }
forcing_at_once = if { $assumption }, { $contradiction }.
forcing_reason = if { $assumption }, singles give { $singles }, and then { $contradiction }.
xy_wing_reason = if { $pivot } is { $x }, { $left } is { $common }; if it is { $y }, { $right } is { $common }. No cell that sees both can be { $common }.
xyz_wing_reason = if { $pivot } is { $x }, { $left } is { $common }; if it is { $y }, { $right } is { $common }; or it is { $common } itself. No cell that sees all three can be { $common }.
sudoku = Sudoku
sudoku_tagline = hints that explain
sudoku_goal = Fill the grid so that each row, column and 3x3 box holds the digits 1 to 9.
goal_boxes = Each row, column and box holds 1 to { $side }.
goal_regions = Each row, column and outlined region holds 1 to { $side }.
goal_diagonals = So does each marked diagonal.
goal_cages = A cage adds up to its number, with no digit twice.
sudoku_move_write = put 4 in row 1, column 3 (0 erases)
sudoku_move_note = set or remove a pencil mark
sudoku_move_enter = mark 4 in the corners of those cells; likewise centre, colour and write
sudoku_move_candidates = automatic pencil marks on or off
sudoku_options = easy|medium|hard|expert, killer|jigsaw|x|6x6|4x4, a puzzle of your own, blank
error_blank_is_solo = A blank grid is for typing in a puzzle of your own, alone.
error_puzzle_clashes = That puzzle has a clash: { $clash }.
error_puzzle_unsolvable = That puzzle has no clash, yet it has no solution.
error_puzzle_ambiguous = That puzzle has several solutions: it needs more givens.
error_puzzle_solved = That puzzle is already solved.
no_solution_now = With the digits written so far there is no solution.
solved_uniquely = Solved, and no other solution exists.
one_of_several = This is one solution of several.
sudoku_easy_about = Singles are enough, with a killer's combinations.
sudoku_medium_about = Needs pointing, pairs or triples, the rule of 45 or leftovers.
sudoku_hard_about = Needs fish, wings, colouring, or innies and outies.
sudoku_expert_about = Needs chains, or in a killer many innies and outies. Never a guess.
sudoku_blank_about = Type or paste a puzzle of your own.
sudoku_kind = Kind
sudoku_classic = classic
sudoku_killer = killer
sudoku_jigsaw = jigsaw
sudoku_x = X
sudoku_classic_about = Rows, columns and boxes.
sudoku_killer_about = Each cage adds up to its number, with no digit twice.
sudoku_jigsaw_about = Irregular regions take the place of the boxes.
sudoku_x_about = Both diagonals hold every digit too.
sudoku_6x6_about = The digits 1 to 6. Easy, medium or hard.
sudoku_4x4_about = The digits 1 to 4, for a first try. Always easy.
sudoku_combinations = Combinations
cage_heading = { $sum } in { $n }:
box_at = the box at { $cell }
region_at = the region at { $cell }
diagonal_from = the diagonal from { $cell }
cage_with_sum = the { $sum } cage at { $cell }
cage_at = the cage at { $cell }
rows_from_to = rows { $first } to { $last }
columns_from_to = columns { $first } to { $last }
cage_misses_sum = { $cage } has { $total } so far
cages_miss_total = the cages in { $area } add up to { $total }, not { $whole }
cages_leave = the cages in { $area } leave { $total } for { $cells }
mistake_sum = With the { $digit } at { $cell }, { $cage } misses its sum.
seen_cells_hold_rest = the cells that it sees hold every other digit
technique_combination = cage combinations
technique_rule_of_45 = rule of 45
technique_cage_digit = cage digit
technique_leftovers = law of leftovers
technique_innies_and_outies = innies and outies
theme_diagonals = diagonals
cage_can_be = { $cage } can only be { $sets }.
cage_last_cell = { $cage } lacks { $digit }, and { $cell } is its last empty cell.
cage_fits_only = with the candidates left, { $cage } can only be { $sets }, and only in some orders.
cage_cannot_complete = in { $cage }, some candidates leave the other cells no way to make the sum.
cage_needs_digit = every combination left for { $cage } has a { $digit }, in one of { $cells }.
where_cages_in = the cages in { $area }
sum_inside = the digits of { $area } make { $whole }, and the cages within make { $cages }. That leaves { $total } for { $cells }.
sum_outside = the digits of { $area } make { $whole }, and the cages that cover them make { $cages }. That leaves { $total } for { $cells }, outside.
sum_leaves = Less the digits there, it is { $left } for { $cells }.
where_regions_cross = where the regions cross the edge of { $area }
leftovers_reason = as many regions would match { $area } but for { $inside } inside and { $outside } outside, so those hold the same digits.
course_variants = variants
lesson_4x4 = Every row, column and 2x2 box needs 1, 2, 3 and 4. Pick a digit that a box lacks, and cross out the cells in line with that digit elsewhere. If one cell is left, the digit goes there.
lesson_6x6 = The digits run from 1 to 6, and a box is two rows by three columns. So one digit in the box beside it rules out half a box at once. Look for a digit with one place left in a box or a line.
lesson_diagonals = In X sudoku each long diagonal holds every digit once, just as a row does. Pick a digit that a diagonal lacks, and cross out its cells that see that digit. The centre is on both.
lesson_leftovers = The first three rows of a jigsaw hold each digit three times, and so do any three regions. So the cells by which those regions stick out hold the same digits as the cells that they miss. That works for any number of rows or columns. Strike from one side what the other cannot have.
lesson_combination = A killer cage adds up to its number, with no digit twice. Small and large sums leave little choice: 3 in two cells is 1+2, and 24 in three is 7+8+9. Strike each candidate with which the other cells could not make the sum.
lesson_rule_of_45 = Every row, column and box adds up to 45, two of them to 90, and so on. Add up the cages that lie within. If they leave one empty cell, it makes up the difference. Likewise if the cages that cover the area stick out by one cell.
lesson_cage_digit = Some digits are in every combination of a cage: 8 in three cells is 1+2+5 or 1+3+4, so it has a 1. Strike such a digit from each cell that sees all its places in the cage.
lesson_innies_and_outies = Where the rule of 45 leaves two to four empty cells, inside the area or sticking out, you know their sum. Treat them as a cage, but mind that cells which do not see each other may hold the same digit.
solo_regions = regions
solo_cages = cages
error_one_kind = Choose { $one } or { $other }. A puzzle that is both can be pasted.
error_kind_lacks_level = A { $kind } grid is too small for that level. Choose { $levels }.
error_blank_is_classic = Only a classic puzzle can be typed in. Paste any other into a blank classic grid.
error_digit_too_large = { $digit } is out of range: digits here run from 1 to { $side }.
error_given_too_large = The given { $digit } at { $cell } is out of range: digits run from 1 to { $side }.
error_sudoku_side = A grid of { $side } a side is not supported: the sides run from 2 to 9.
error_region_size = The region with { $cell } needs { $side } cells, and has { $cells }.
error_no_region = The cell { $cell } is in none of the regions 0 to { $last }.
error_cages_overlap = The cell { $cell } is in two cages, which is not supported.
error_cage_size = The cage at { $cell } has { $cells } cells, and there are only { $most } digits.
error_cage_sum = The cage at { $cell } is impossible: no set of { $cells } different digits makes { $sum }.
error_cage_needs_one_sum = The cage at { $cell } needs exactly one sum.
error_cage_has_two_sums = The cell { $cell } gives its cage the sum { $sum }, and { $first } gives it { $other }.
error_cage_off_grid = A cage has { $name }, which is no cell of a { $size } grid.
error_cage_repeats_cell = A cage has { $cell } twice.
error_shape_in_pieces = The cell { $cell } is cut off from its cage or region, which the board cannot show.
error_cell_count = A puzzle has { $expected } cells, and this has { $cells }.
error_cell_value = The value { $value } at { $cell } is no whole number.
error_unsupported_constraint = This puzzle has a constraint that is not supported: { $name }.
error_solo_walls = The walls of the { $what } in this game ID are missing, or do not fit its grid.
error_jsudoku_boxes = Boxes of { $size } could lie either way in this format. Give the puzzle in another.
error_broken_json = The JSON is broken: { $error }.
error_fpuzzles_field = The field { $name } is not as f-puzzles writes it.
error_fpuzzles_grid = The grid must have { $side } rows of { $side } cells.
error_fpuzzles_no_givens = The grid has digits, but none is marked as given.
error_fpuzzles_link = The link is cut short, too long or in the wrong case. Paste it whole into a blank grid.
error_two_puzzles = The line has two different puzzles.
error_unknown_rules = This JSON sets "{ $name }" in an unknown format. Give a Solo game ID, JSudoku text or f-puzzles JSON.
error_solo_more_walls = This game ID has walls, but no j or k before its colon says what they are.
error_given_out_of_range = { $digit } is out of range: digits run from 1 to 9.
unit_has_two = { $unit } has two { $twice }s
error_sudoku_symbols = A sudoku is written with the digits 1 to 9, and . or 0 for a blank.
error_sudoku_length = A sudoku has 81 cells, and this has { $cells }.
error_sudoku_move = A move is a row, a column and a digit (0 erases), such as: 1 3 4 or note 1 3 4
error_digit_out_of_range = { $other } is out of range: digits run from 1 to 9, and 0 erases.
error_strike_move = Give a row, a column and the digits to rule out for each cell, such as: strike 1 3 47
error_enter_move = Give a digit, then the row and column of each cell, as in: corner 4 1 3 1 4
error_nothing_to_change = That changes nothing in those cells.
error_cell_given = { CAPITALISED($cell) } is taken by a given { $given }, which cannot be changed.
error_already_empty = { CAPITALISED($cell) } is already empty.
error_already_holds = { CAPITALISED($cell) } already holds { $digit }.
error_cell_filled = { CAPITALISED($cell) } is taken by { $held }: erase it first.
error_no_candidate = { $digit } is no candidate at { $pos }: a cell that it sees has one.
error_has_givens = This grid has its givens. To type in a puzzle of your own, play sudoku blank.
clash = Clash: { $clash }.
error_paste_empty = There is no sudoku in what you pasted.
error_paste_several = That is several puzzles. Paste one.
error_no_hint_in_draft = There is nothing to hint at until the puzzle is typed in and started.
error_grid_clashes = The grid has a clash.
error_grid_full = The grid is full.
hint_by_trial = No technique here reaches that far, but trial and error leaves only { $digit } for { $cell }.
look_at_cell = Look at { $pos }.
hint_erase = Erase { $pos }.
hint_put = Put { $digit } in { $pos }.
hint_strike = Strike { $removed }.
hint_mistake = There is a mistake in { $unit }.
mistake_unsolvable = With the { $digit } at { $cell } the puzzle has no solution.
mistake_candidates = The candidates left at { $cell } are all wrong.
hint_restore = Put the candidate { $digit } back in { $pos }.
solver_backtrack = tries digits, and retreats from dead ends
solution_found = A solution. The search goes on, to see if there is another.
must_be = { $cell } must be { $digit }.
guessing_digit = Guessing { $digit } at { $cell }.
taking_back = A dead end: taking back { $cell }.
solver_propagate = places every single, and guesses only when none is left
singles_placed = Every single is placed.
singles_contradict = The singles run into a contradiction.
solver_lanes = works on up to 32 puzzles or guesses at once
lanes_round = A round of singles and locked candidates, in { $lanes }.
solver_logic = reasons as people do, from singles to chains
technique_hidden_single = hidden single
technique_naked_single = naked single
technique_pointing = pointing
technique_claiming = claiming
technique_naked_pair = naked pair
technique_hidden_pair = hidden pair
technique_naked_triple = naked triple
technique_hidden_triple = hidden triple
technique_naked_quad = naked quad
technique_hidden_quad = hidden quad
technique_x_wing = X-wing
technique_swordfish = swordfish
technique_xy_wing = XY-wing
technique_xyz_wing = XYZ-wing
technique_jellyfish = jellyfish
technique_colouring = colouring
technique_chain = chain
technique_forcing_chain = forcing chain
digit_from = { $digit } from { $cells }
colour_clashes = Two cells of one set see each other, so that set is wrong.
sees_both_colours = A cell that sees both sets is ruled out.
colouring_reason = { $digit } goes either in all of { $first }, or in all of { $second }. { $conclusion }
where_two_places = the units with just two places for { $digit }
chain_not_but = { $cell } is not { $not } but { $digit }
chain_not_and = { $cell } is not { $not } and { $next }
chain_after_all = So { $conclusion } after all.
chain_either = So { $first } or { $last }.
what_follows_if_not = what follows if { $cell } is not { $digit }
where_in_lines = where { $digit } can go in { $bases }
more_steps = { $n } more
no_digit_fits = no digit fits { $cell }
no_place_for = { $unit } has no place for { $digit }
last_empty_cell = { $cell } is the last empty cell in { $unit }, which lacks only { $digit }.
only_place = { $unit } needs its { $digit }, and every empty cell there but { $cell } is ruled out.
where_in_unit = where { $digit } can go in { $unit }
peers_hold_rest = its row, column and box hold every other digit
rest_ruled_out = every other digit is ruled out there
what_fits = what can still go in { $cell }
only_digit = only { $digit } fits { $cell }, since { $cause }.
locked_reason = in { $unit }, { $digit } can only go in { $other }, so the rest of { $other } has none.
naked_reason = { $cells } can only be { $digits }, so they use those digits up in { $unit }.
hidden_reason = in { $unit }, { $digits } fit only { $cells }, leaving no room there for others.
where_wing = { $pivot } and the cells with two candidates that it sees
cells_left = Cells left
course_singles = singles
course_groups = pairs and groups
course_fish = fish and wings
course_chains = chains
lesson_hidden_single = Every row, column and box needs each digit once. Pick a digit and a box, and cross out the cells that share a row or a column with that digit. If one cell is left, the digit goes there.
lesson_naked_single = Pick a cell, and go through the digits in its row, its column and its box. If eight different digits are there, the cell takes the ninth. Try cells where full lines cross.
lesson_pointing = If all the places for a digit in a box lie in one row or column, the box puts that digit in that line. So it can be struck from the rest of the line.
lesson_claiming = If all the places for a digit in a row or column lie in one box, the line puts that digit in that box. So it can be struck from the rest of the box.
lesson_naked_pair = Two cells of one row, column or box have the same two candidates and no others. They take those two digits, one way or the other. Strike both from the other cells there.
lesson_hidden_pair = Two digits can go only in the same two cells of a row, column or box. They fill those cells, so strike every other candidate from the two.
lesson_naked_triple = Three cells of one row, column or box have only three digits between them. No cell needs all three: 12, 23 and 13 will do. Strike those digits from the other cells there.
lesson_hidden_triple = Three digits have only three cells between them in a row, column or box. They fill those cells, so strike every other candidate from the three. Start from the digits with the fewest places.
lesson_naked_quad = Four cells of one row, column or box have only four digits between them. Strike those digits from the other cells there. It is the naked pair again, twice as large.
lesson_hidden_quad = Four digits have only four cells between them in a row, column or box. Strike every other candidate from those cells. The remaining cells there form a naked group, which may be easier to see.
lesson_x_wing = In two rows, a digit can go only in the same two columns. Whichever way it falls, those rows give both columns their digit. Strike it from the rest of the two columns. Rows and columns can swap roles.
lesson_swordfish = In three rows, a digit can go only within the same three columns. Those rows give all three columns their digit, so strike it from the rest of them. A row needs only two of the three places.
lesson_xy_wing = A cell with two candidates, X and Y, sees one cell with X and Z and another with Y and Z. Whichever it takes, one of those two is Z. Strike Z from every cell that sees them both.
lesson_xyz_wing = A cell with X, Y and Z sees one cell with X and Z and another with Y and Z. One of the three is Z. Strike Z from every cell that sees all three.
lesson_jellyfish = In four rows, a digit can go only within the same four columns. Strike it from the rest of those columns. It is the X-wing again, with four lines.
lesson_colouring = Where a digit has just two places in a row, column or box, give them opposite colours, and go on from pair to pair. One colour is all true. If two cells of a colour see each other, it is the false one. A cell that sees both colours cannot hold the digit.
lesson_chain = Suppose that a candidate is false. Where it was one of two, the other is true, which makes a third false, and so on. So the first or the last of the chain is true. Strike any candidate that both would rule out.
lesson_forcing_chain = When no pattern helps, suppose that a candidate is true, and follow the singles that it forces. If they leave a cell with no digit, or a digit with no place, the candidate was false. Start from cells that have two.
task_digit = Find a digit that must be right, and write it.
task_strike = Strike out a candidate that must be wrong, by pencilling over it. Or write the digit that follows.
and_then = Then { $reason }
struck_the_answer = { $digit } is the right digit for { $cell }, and had to stay.

## Matches

rated = rated
casual = casual
daily = daily
daily_of = daily { $day }
seed = seed { $seed }
assisted = assisted
computer_at = computer ({ $level })
outcome_playing = playing
outcome_won = won
outcome_lost = lost
outcome_draw = draw
outcome_aborted = aborted
error_no_such_seat = The match has no seat { $seat }.
error_only_watching = You are only watching this game.
error_cannot_abandon = That game cannot be abandoned.
error_not_started = The game has not started yet.
error_race_part_over = Your part in this race is over.
error_too_many_moves = You have reached the limit on moves in one game. Resign to end it.
error_rated_as_person = You began this rated game as a person, so it cannot be played through JSON.
error_too_late_to_abort = It is too late to abort, but you can resign.
error_no_offer = There is no offer to answer.
error_not_your_turn = It is not your turn: { $side } is to move.
error_nobody_away = There is nothing to claim: nobody is away.
error_claim_too_soon = You can claim the game in { $seconds } s.
error_later_rules = Match { $id } was played under a later release's rules.
error_too_few_players = The match has too few players.
error_nothing_to_redo = There is nothing to redo.
error_nothing_to_undo = There is nothing to undo.
error_computer_takes_no_draw = The computer plays on: it takes no draws.
error_no_rated_takeback = A rated game has no takebacks.
error_too_early_for_draw = It is too early for a draw, but you can abort.
error_offer_stands = Your offer already stands.
error_offer_unanswered = Your last offer was not answered. You can make another once your opponent has moved.
error_offer_repeated = That has been declined. You can offer it again after the next move.
error_no_assistance = There is no assistance in a race, or in a game against people.
error_only_duels_draw = Only a duel can be drawn.
error_name_a_game = Name a game: { $games }.
error_bad_seed = seed= takes a whole number, not { $typed }.
error_bad_players = players= is for races, and runs from 2 to { $max_racers }.
error_daily_has_no_options = The daily puzzle is { $options } for everyone, so it takes no other options.
error_terms_need_people = Clocks, ratings, days=, coop and players= are for games with people: use challenge, seek or invite.
error_level_needs_computer = { $level } is a level of the computer, which has no part in a game against people.
error_daily_is_solo = The daily puzzle is played alone.
error_rated_needs_clock = A rated game needs a clock, such as 3+2, and a standard board with no seed.
error_rated_sides_by_lot = In a rated game the sides are drawn by lot.
error_two_players_only = { $game } is for two players.
error_too_many_racers = A race takes up to { $max_racers }. Challenge each by name, as in ann,bo, or use invite with players=N.
error_bad_clock = A clock has more than 0 and up to 180 minutes, and adds up to 180 seconds a move.
error_offer_expired = That offer has expired.
error_offer_withdrawn = That offer has been withdrawn.
error_already_started = That game has already started.
error_no_seat = That game has no seat to take.
error_already_seated = You already have a seat in that game.
error_not_your_challenge = That challenge is for somebody else.
error_offer_worn_out = Too many have joined and left that offer.
error_guests_unrated = Guests cannot play rated games. Connect with an SSH key to have an account.
error_not_your_offer = That offer is not for you.
error_only_host_starts = Only the player who opened the race can start it.
error_nobody_joined = Nobody has joined yet.
error_match_not_started = That match has not started.
error_not_over = The game is not over yet.
error_wait_for_turn = It is not your turn.
error_solver_failed = The solver failed.
error_board_changed = The board has changed since you asked.
error_review_when_over = A game is reviewed once it is over.
error_replay_when_over = A game is replayed once it is over.
error_solvers_busy = The server's solvers are busy. Try again in a moment.
error_newer_match = Match { $id } is from a newer version of gridhall.
error_damaged_match = Match { $id } is damaged and cannot be opened.
error_unknown_match = There is no match { $id }.
error_moves_not_kept = The moves of match { $id } are no longer kept, only its result.
error_match_lost = The server's storage has failed, and has lost this game.
error_changed_while_away = The board has changed while the storage was away. Look at it again.
error_no_unfinished_game = You have no unfinished game.
error_not_your_match = Match { $id } is not yours. A guest resumes with their code; anyone can watch.
error_daily_hidden = That is a daily puzzle. It stays hidden until your own attempt is over.
error_not_in_game = { $name } is not in a game.
error_nothing_to_watch = { $typed } is neither a player online nor a match.
error_too_many_unfinished = You have { $most } unfinished games, which is the limit. Finish or resign one first.
error_moves_lost = The server's storage has failed, and has lost the last moves. Look at the board, and move again.
moves_lost = The server's storage has failed, and has lost the last moves. This is the board as it now stands.

## How a match stands

declined_draw = { $name } declined the draw.
allowed_takeback = { $name } allowed the takeback.
declined_takeback = { $name } declined the takeback.
you = you
you_first = You
the_computer = the computer
the_computer_first = The computer
you_win = You win
they_win = { $name } wins
result_never_began = The game never began.
result_unfinished = This game was left unfinished.
result_all_left = Everyone left, so there is no result.
result_aborted = The game was aborted.
result_agreed = Drawn by agreement.
result_solved = Solved in { $time }{ $stop }
result_gave_up = { $name } gave up.
result_lost = { $name } lost.
result_draw = A draw.
you_were_out = You were out.
you_came = You came { $place }.
result_race = { $wins } the race{ $stop }
result_resigned = { $wins }: { $name } resigned.
result_left = { $wins }: { $name } left.
result_on_time = { $wins } on time{ $stop }
racer_out = out
offers_draw = { $name } offers a draw.
asks_takeback = { $name } asks to take back a move.
score = Score: { $points }
waiting_for_players = Waiting for players.
clocks_stand = A server went down. Clocks stand until everyone is back.
get_ready = Get ready.
your_move = Your move.
computer_thinking = The computer is thinking.
their_move = { $name } to move.
you_finished = You finished { $place }, in { $time }.
you_are_out = You are out. The others race on.
boards_hidden = A rated race shows no board until it is over.
ranked_with_time_away = Ranked at { $time }, with the time away.
unranked_seeded = seeded
unranked_custom = custom board
unranked_guest = guest. Connect with an SSH key to be
unranked_late = finished late
unranked_too_easy = too easy a board
not_ranked = Not ranked: { $reason }.
type_the_puzzle = Type the puzzle a row at a time, with . for a blank, and then: start
computer_defending = computer
ghost_of = { $name } (ghost)
ghost_has_finished = Your rival has finished. Play on for your time.
keep_going = Good. Go on to the win.
result_right = Right!
result_right_with_hint = Right, with a hint
result_wrong = Not this time.
result_lesson_done = Lesson done!
result_ahead = You win by { $gap }!
result_behind = Solved, { $gap } behind.
result_ghost_wins = Won by { $name }.
unranked_seen = a board from an earlier game
the_step_was = This was the step to see.
the_answer_was = Here is the answer.
lesson_step = { $step } of { $steps }
problem_rated = difficulty { $rating }
error_no_undo_in_problem = A move in this problem cannot be taken back.
error_no_retry_of_problem = A problem has one attempt. Type next for another.
error_bad_retry = Give the number of the move to make again. The game has { $moves }.
error_daily_is_secret = This daily puzzle is still being played. Its board can be used from 01:00 UTC on the next day.
error_too_long_to_copy = That game has more than { $most } moves, which is too long to use again.
error_not_a_puzzle = Ghosts race whole games of mines, sudoku and maze. For a duel, play the computer.
error_ghost_unfinished = Match { $id } is not over, so its board is still secret.
error_ghost_unsolved = Match { $id } has no solve to race.
error_no_ghost_of = { $name } has no recent solve to race. Today's dailies are still secret.
error_unknown_level = There is no level { $typed }. Try { $levels }.
error_unknown_lesson = There is no lesson { $name }. Try { $known }.
error_unknown_theme = This game has no theme { $name }. Try { $known }.
error_no_practice = { $game } has no problems to practise. Try { $games }.
error_nothing_to_share = You have not finished a daily puzzle today.

## Offers

game_in_offer = { $name }
your_challenge = Your challenge
your_offer = Your offer
their_challenge = { $host }'s challenge
their_offer = { $host }'s offer
they_declined = { $others } declined your challenge.
you_declined = You declined { $host }'s challenge.
offer_expired = { $offer } has expired.
offer_cancelled = { $offer } was cancelled.
race_goes_on = { $host }'s race goes on without you.
days_a_move = { $days } a move
days_and_hours = { $days }d { $hours }h
hours_and_minutes = { $hours }h { $minutes }m
time_to_go = { $time } left
your_move_in = Your move in { $games }
slow_game_with = { $title } with { $name }:
slow_offer_made = { $offer }. It waits for 14 days, and you need not stay.
confirm_withdraw = Withdraw this offer?
heading_your_offers = WAITING FOR AN ANSWER
days_about = A slow game, with this long for each move. Nobody needs to stay.
how_to_open = To open it: resume { $id }
how_to_resume_next = { $due }. Type: resume next
error_bad_days = days= takes a number from 1 to { $most }.
error_days_need_turns = days= is for games in which two players take turns.
error_days_or_clock = A game has a clock or days for each move, not both.
error_no_claim_in_slow_game = A slow game is won on time, never for absence.
error_no_move_due = No other slow game waits for your move.
together = together
race = race
race_about = Each has the same board, and the first to solve it wins.
together_about = Up to eight people on one board, each with a cursor.
field_way = How
with_others = with { $others }
spectators = { $count } watching
result_team_solved = Solved together in { $time }!
result_team_lost = The board is lost, by a move of { $name }.
result_team_gave_up = Everybody has given up.
how_to_play_on = To finish your board, type: continue
error_cannot_be_shared = coop is for { $games }.
error_coop_has_no_stakes = A shared board has no clock and no rating.
error_others_have_moved = Somebody else has moved since, so that cannot be undone.
error_move_overtaken = Somebody has just changed that. Look again.
error_not_sharing = Only the players of a shared board have cursors.
error_bad_point = point takes a row and a column.
error_no_ghost_of_team = A shared board leaves no ghost.
friends = Friends
messages = Messages
offline = offline
time_ago = { $time } ago
unread = { $n } unread
you_follow = You follow { $name }.
you_unfollowed = You no longer follow { $name }.
told = Sent to { $name }.
told_for_later = { $name } will get it at their next visit.
tells_you = <{ $name } to you> { $text }
message_line = <{ $from } to { $to }> { $text }
message_to = to { $name }
no_messages = No messages. To send one: tell NAME TEXT
no_friends = You follow nobody. To begin: follow NAME
tell_title = To { $name }
send_message = Send a message
read_messages = has written to you
follow = Follow
unfollow = Unfollow
follow_somebody = Follow somebody
which_name = What is their name?
heading_friends = FRIENDS
heading_messages = MESSAGES
leaderboards_of_friends = Leaderboards of friends
about_friends = Those whom you follow, and what they are doing. A message reaches its player in any screen, or at their next visit. Enter on a message answers it.
setting_strangers = Messages
strangers_on = from anyone
strangers_off = from friends
error_follow_self = You cannot follow yourself.
error_too_many_followed = You can follow at most { $most } players.
error_bad_tell = tell takes a name, and then what to say.
error_tell_self = That is you.
error_not_listening = { $name } is not taking messages from you.
error_too_much_unread = { $name } has too many unread messages.
tables = Tables
tournaments = Tournaments
arena = arena
league = league
table_of = { $host }'s table
tournament_of = { $host }'s { $kind }
new_tournament = New { $kind }
listed = listed
private = private
host = host
bots_too = bots too
bots_welcome = bots welcome
withdrawn = withdrawn
on_a_streak = on a streak
plays_next = plays next
in_another_game = in another game
round = round { $n }
points = { $points } pt
won_by = won by { $name }
starts_at = at { $time } UTC
starts_on = on { $day }, { $time } UTC
starts_in = starts in { $time }
ends_in = ends in { $time }
stage_running = in play
stage_finished = finished
stage_cancelled = cancelled
your_standing = Score: { $points }. You are { $place } of { $entrants }.
next_game_is_here = { $last } This is your next game.
you_have_withdrawn = You have withdrawn, or missed a game, and get no more.
result_nobody_came = Nobody came, so both lose.
table_is_playing = Now playing: { $plan }
table_plays_next = Next: { $plan }
you_choose_game = You choose the games.
host_chooses_game = { $host } chooses the games.
no_longer_at_table = You are no longer at the table.
table_heading = { $title } ({ $code })
how_to_choose_game = To play: table GAME, such as table maze, or table next.
how_to_enter = To take part: tournament join { $id }
no_tables = No table is listed. To open one: table listed
no_tournaments = No tournaments. To hold one: tournament new arena gomoku
many_gatherings = Too many tables and tournaments have been opened from your address.
about_tables = Play game after game with friends, with talk and a score.
about_table = The host chooses each game. Races take everybody and shared boards eight, and in duels the winner stays on. A win is a point. You keep your seat and your score until you leave the table from its menu.
about_arena = An arena pairs whoever is free until its time is up. A win is 2 points and a draw 1, doubled after two wins in a row.
about_league = In a league everybody plays everybody once. A win is 1 point, and a draw half.
arena_about = as many games as time allows
league_about = everybody plays everybody
listed_about = Anyone can find it and join.
private_about = Only for those who have its code.
starts_about = You can also start it sooner.
length_about = People can join until the end.
people_only_about = Programs cannot enter.
bots_too_about = Programs that speak JSON can enter.
with_friends = with friends
with_friends_about = At a table, with a command to send them.
field_starts = Starts
field_length = Lasts
field_access = Access
field_entrants = For
choose_next_game = Choose the next game
open_private_table = Open a private table
open_listed_table = Open a listed table
you_are_at_it = you are at it
no_listed_tables = None at the moment.
heading_tables = LISTED TABLES
heading_gatherings = TABLES AND TOURNAMENTS
heading_open_tournaments = COMING AND IN PLAY
heading_hold_one = HOLD ONE
heading_past_tournaments = OVER
heading_score = SCORE ({ $games })
heading_standings = STANDINGS
first_page = First page
nobody_has_entered = Nobody has entered yet.
invite_friends = Invite friends
gathering_instructions = Send them this command. Those who are here can press e in the lobby, and type the code at its end.
friends_join_with = To join: { $command }
waiting_for_host = Waiting for the host.
games_open_by_themselves = Each of your games opens by itself.
make_private = Make it private
make_listed = List it in the lobby
see_last_game = See the last game
stop_the_game = Stop the game
confirm_stop = Stop the game for everybody, with no result?
leave_table = Leave the table
remove_from_table = Remove from the table
withdraw = Withdraw
confirm_leave_league = Withdraw for good? Your games to come go to your opponents.
export_csv = Standings as CSV
csv_copied = Copied, if your terminal allows that. This command saves them:
name_tournament = Name it
which_title = What should it be called?
cancel_tournament = Cancel it
confirm_cancel_tournament = Cancel the tournament for everybody?
error_seats_are_chosen_here = Here the seats are given out, so first, second and players= do not apply.
error_table_is_casual = A table's games are casual and played at once, since everybody can watch and talk.
error_not_in_tournament = A tournament has no coop and no seed.
error_slow_arena = Slow games are for a league, not an arena.
error_starts_too_late = A tournament must start within { $days } days.
error_bad_minutes = With this clock, minutes= takes a number from { $least } to { $most }.
error_bad_start = { $typed } is no time to come. start= takes now, minutes, a span such as 2h, or a time in UTC such as 18:30.
error_bad_tournament_command = Type tournament new arena GAME or tournament new league GAME, or tournament and then join, leave, show, csv, start, name or cancel with an id. See help club.
error_bad_gathering_id = { $typed } is not the code of a table or a tournament. tables and tournaments list them.
error_unclosed_quote = The name has no closing quotation mark.
error_title_too_long = A name can take up { $most } columns at most.
error_no_bots_here = This tournament is for people. One that was made with the option bots takes programs too.
error_withdrawn_from_league = You have withdrawn from this league, and its games have gone to your opponents.
error_entry_closed = It takes no more entries.
error_gathering_full = It is full, with { $most } players.
error_gathering_closed = That table or tournament is over.
error_newer_gathering = That table or tournament is from a newer version.
error_too_many_gatherings = The hall has too many tables and tournaments. Try again later.
error_too_many_tournaments = You can have a part in { $most } tournaments at a time.
error_removed_from_table = The host has removed you from that table.
error_no_game_chosen = No game has been chosen yet.
error_no_such_table = That is a tournament, not a table.
error_no_such_tournament = That is a table, not a tournament.
error_not_at_table = You are at no table.
error_only_host_chooses = At this table, { $name } decides that.
error_table_in_play = The table's game is not over yet. Its host can stop it.
error_table_not_in_play = The table has no game in play.
error_nobody_to_play = A game needs two at the table who are online and free.
error_cannot_remove = { $name } is nobody at this table whom you can remove.
error_not_entered = You are not taking part in it.
error_only_host_manages = Only its host can do that.
error_tournament_has_started = It has started already.
error_tournament_pairs = The tournament finds your next game.
error_no_abort_in_tournament = A tournament's game cannot be aborted.
proposal_race = a { $game } race ({ $conditions })
proposal_host_first = { $game } ({ $conditions }, { $host } first)
proposal_host_second = { $game } ({ $conditions }, { $host } second)
proposal = { $game } ({ $conditions })
offers_rematch = { $host } offers a rematch
challenges_you = { $host } challenges you to { $proposal }
have_joined = { $joined } of { $seats } have joined { $proposal }
seeking = Waiting for somebody to play { $proposal }
you_offered_rematch = You have offered { $others } a rematch
you_challenged = You have challenged { $others } to { $proposal }
error_offer_changed = The offer has just changed, so accept again if you mean this: { $offer }
error_no_challenge = There is no challenge or offer to answer.
error_no_challenge_from = There is no challenge from { $name }.
error_not_online = { $name } is not online.
error_target_not_online = { $label } is not online.
error_challenge_self = You cannot challenge yourself.
error_name_a_rival = Name the player to challenge.
error_by_invitation = That game is by invitation.
error_nothing_to_cancel = You have no challenge, seek or invitation open.
error_nothing_to_start = There is nothing to start: no race of yours is waiting.
error_you_blocked_them = You have blocked { $name }.
error_blocked_by_them = { $name } is not taking games from you.
error_already_challenged = You have already challenged { $name }. Cancel that first.
error_rival_is_guest = { $name } is a guest, and guests cannot play rated games.
error_rival_too_busy = { $name } has too many challenges waiting.
error_too_many_offers = You have too many offers open. Cancel some.
error_already_waiting = You are already waiting for that game.
error_challenged_to_another = They have already challenged you to another game. Accept or decline that first.

## Accounts

deleted_player = (deleted)
did_you_mean = Did you mean { $names }?
who_lists_players = Names are listed by who and top.
guest_kept = This guest is now an account. Connect with its key.
bot_called = { $name } (bot)
bot_mark = (bot)
back_in_lobby = You are back in the lobby.
you_blocked = You have blocked { $name }.
you_unblocked = You have unblocked { $name }.
key_now_is = This key now signs in as { $name }.
old_account_kept = Its old account, { $name }, keeps its games; the recovery code { $code } opens it from any key.
key_moved = This key now belongs to another account. Connect again.
key_removed = This key was removed from the account.
account_deleted = Your account has been deleted.
setting_theme = Theme
setting_mouse = Mouse
setting_bell = Bell
setting_motion = Motion
setting_confirm = Confirm
theme_terminal = terminal
setting_language = Language
setting_auto = auto
setting_on = on
setting_off = off
mouse_at_board = at a board
mouse_everywhere = always
theme_dark = dark
theme_light = light
theme_colour_blind = colour-blind
theme_monochrome = monochrome
advice_new_account = Have an account on another machine? { $how }
advice_name_taken = That name is taken. Is it you, on another machine? { $how }
advice_key_not_asked = guest@ ignores your key. For your account, use another user name.
error_bad_code = { $typed } is not a code. Check it for a missing character.
error_private_hall = This hall is private. To get in, send its operator your public SSH key.
error_out_of_step = That move was meant for another moment of the game.
error_bad_once = Give the match, your number of actions in it so far, and the move: once k3f9q2 4 2 2
error_bad_abandon = Name one of your saved games by its id, which games shows.
error_key_just_left = This key has just left its account. Connect again.
error_no_guest_name = The hall is full.
error_unknown_code = That code is unknown, used or expired.
key_lost = The server's storage has failed, and this key has lost its account. Connect again.
error_block_self = You cannot block yourself.
error_too_many_blocked = You can block at most { $max_blocked } players. Unblock some first.
error_needs_account = That takes an account. Connect with an SSH key, and you have one.
error_key_already_linked = This key already signs in as { $name }. Give the code from the other key.
error_code_just_used = That code has just been used.
error_unknown_key = You have no key { $typed }. Give its number in the list of keys.
error_key_in_use = That is the key you are using. Remove it from another, or delete the account.
error_confirm_with_name = This cannot be undone. To delete your account, confirm with its name, { $name }.
error_player_gone = That player no longer exists.
error_unknown_player = Nobody is called { $name }. { $advice }
error_name_taken = The name { $name } is taken, or looks like one that is.
error_name_characters = A name is made of letters and digits, and may have - or _ after the first.
error_name_too_long = A name is at most { $max_name_columns } columns wide.
error_name_mixes_scripts = A name cannot mix those alphabets.
error_name_reserved = That name is reserved.
error_chat_too_long = A chat line has at most { $max_chat_characters } characters.
error_chat_empty = There is nothing to say in that.

## Limits, operators and faults

error_no_open_match = No game is open. Start one with play, or go back to one with resume.
error_not_an_operator = That is for operators, whose keys are listed in keys/operators on the server.
error_storage_away = The server cannot reach its storage, so nothing was changed. Try again in a moment.
error_in_doubt = The server lost its storage while saving that. If it was saved, it will show soon.
error_bad_address = { $typed } is neither an address nor a range such as 10.0.0.0/8.
error_bad_time = { $typed } is not a time such as 90s, 4h or 30d, of up to a century.
ban = ban
mute = mute
because = : { $reason }.
for_time = { " " }for { $time }
you_are_kicked = An operator has disconnected you{ $terms }
muted_them = Muted { $label }{ $terms }
banned_them = Banned { $label }{ $terms }
guest_can_return = A guest can come back as another. To stop that: admin { $command } { $address }
error = Error: { $error }
goodbye = Thanks for playing. Your games are saved.
come_back_as = To come back as { $name }: { $command } resume { $code }
or_enter_code = Or press e in the lobby, and enter that code.
storage_away = The server's storage is away. Play waits, and clocks lose no time.
storage_back = The server's storage is back. Play on.
error_banned = You are banned from this hall{ $terms }
error_muted = An operator has muted you{ $terms }
error_name_a_target = Name a player, an address or a range such as 192.0.2.0/24.
renamed = { $old } is now { $new }.
announced = Announced.
kicked_them = Kicked { $label }.
error_no_sanction = There is no { $kind } on { $typed }. See: admin list
lifted = Lifted the { $kind } on { $label }.
connecting_too_often = Your address is connecting too often.
too_many_accounts = Too many new accounts have come from your address. Without a key you can play as a guest.
too_many_games = Too many new games have come from your address.
many_offers = You have made many offers.
many_offers_from_address = Too many offers have come from your address.
talking_too_fast = You are talking too fast.
much_talk_from_address = Too much talk is coming from your address.
many_wrong_codes = Too many wrong codes.
error_too_often = { $cause } Wait { $seconds } s.
error_hall_full = The hall is full. Try again in a few minutes.
error_too_many_connections = Your address has { $connections } open, which is the limit.
idle_too_long = You were idle for { $limit }, which is the limit. Your games are saved.
shutting_down = The server is shutting down. Your games are saved.
server_fault = A fault in the server has ended this connection. Your games are saved.
error_command_too_long = That command is longer than { $bytes } bytes.
count_connection =
    { $n ->
        [one] 1 connection
       *[other] { $n } connections
    }

## Lists and tables

in_the_lobby = in the lobby
watching = watching
game_name = { $name }
against = v { $others }
versus = { $one } v { $other }
rating = rating
table_of_bots = { $title } (bots)
as_a_bot = { $board } (as a bot)
your_own = { $title }: your own
place_today = { $place } today.
streak_now = { $streak }.
newer_version = From a newer version
listed_your_move = your move
listed_move = move { $n }
listed_racing = racing
listed_won_in = won in { $time }
provisional = Provisional. To be ranked, play about { $games }.
days_running = { $days } running
not_played = not played yet
new_best_with_place = New best! { $place } in the hall.
new_best = New best!
your_best = Your best is { $time }.
lesson_done = done
practice_standing = { $rating }, { $solved } of { $problems } right
ladder_next = next: { $level }
ladder_done = all beaten
results_won = { $won } won
results_drawn = { $drawn } drawn
results_lost = { $lost } lost
you_against = you against { $name }
heading_head_to_head = HEAD TO HEAD
heading_rating_charts = RECENT RATINGS
heading_practice = PRACTICE
other_boards = other boards
ghosts = ghosts
people = people
played_and_won = { $played } played, { $percent }% won
best_and_mean = best { $best }, mean of 12 { $mean }
win_streak = streak { $streak }, longest { $best_streak }
share_heading = gridhall daily, { $day }
share_solved = { $title }: solved in { $time }
share_assisted = { $title }: solved in { $time }, with help
share_unsolved = { $title }: { $percent }% done in { $time }

## Line mode

games_are = Games: { $games }.
options_are = Options: { $options }
step_of = Step { $taken } of { $total }, { $nodes }.
move_of = Move { $ply } of { $moves }
last_move = Last move
time = Time
time_left = Time left
announcement = Announcement
left_and_claim = { $name } has left. In { $seconds } s you can: claim
online = { $online } online
for_more = For more: { $command }
no_finished_games = No finished games yet.
no_ratings = No ratings or records yet.
game_daily = { $game } daily
key_in_use = in use
has_left = { $name } has left.
error_unknown_command = There is no command { $word }, and no game is open. Try help.
error_unknown_command_or_move = There is no command { $word }; try help. { $usage }
error_nothing_to_resume = { $typed } is neither a match nor a guest's code.
error_nothing_to_join = { $typed } is neither an invitation's code nor a seek.
error_bad_page = page= takes a number from 1.
error_bad_step = step takes a number, or end.
error_bad_replay = { $typed } is neither a move's number nor a player in this game.
error_unknown_setting = Name a setting: { $settings }.
error_bad_setting = { $setting } is { $values }.
error_bad_link_code = { $typed } is not a link code, a recovery code or a guest's code.
error_unknown_admin_command = There is no admin command { $word }. Try admin help.
error_line_mode_only = That command is for line mode.
error_line_too_long = That line is longer than { $bytes } bytes.
error_not_utf8 = That line is not UTF-8.
error_no_recording = No solver is being watched. Start one with solve.
error_recording_over = The solver has finished.
error_past_last_move = The game has { $moves }. To go back to the start: replay 0
welcome = Welcome to gridhall.
link_by_command = To use it here too, give the command link there.
first_steps = Try: play GAME ({ $games }), learn, practice, who, or help.
ask_for_reason = { $look } (hint again for the reason)
ask_for_move = { $reason } (hint again for the move)
type_the_hint = { $action } Type: { $command }
match_heading = { $title }, { $conditions }. Match { $id }.
what_next = Next: rematch, replay, or play another game.
you_are = You are { $name }.
you_are_guest = You are { $name }, a guest. To come back to your games: resume { $code }
you_resumed_as_guest = You are { $name }, a guest. To make this guest your key's account: link { $code }
started_elsewhere = Your game with { $opponents } has started. To go there: resume { $id }
race_about_to_start = The race is about to start.
how_to_answer = { $question } Answer: accept, or decline
has_offered_draw = { $from } has offered a draw.
has_asked_takeback = { $from } has asked for a takeback.
offer_declined = The offer was declined.
is_back = { $name } is back.
solver_searched = { $solver } searched { $nodes } in { $ms } ms. To see its { $steps }: step, step 10, or step end
review_found_nothing = The review found no move that threw anything away.
no_unfinished_games = You have no unfinished games.
no_live_games = Nobody is playing anybody just now.
no_seeks = Nobody is seeking a game.
tables_empty = Nobody is on these tables yet.
nobody_blocked = You have blocked nobody.
how_to_link = Within ten minutes, connect with the other key and give: link { $code }
how_to_recover = Keep this safe. If you lose your key, connect with a new one and give: recover { $code }
nobody_connected = Nobody like that is online.
no_sanctions = Nobody is banned or muted.
how_to_start = To begin with these: start
how_to_invite = Send a friend this: { $command } join { $code }
how_to_cancel = To withdraw: cancel
for_good = for good
until = until { $time }
help_basics = A cell is ROW COL, from 1.
help_play = start a game; help GAME lists its options
help_resume = go back to a game; games lists them
help_in_game = in a game
help_who = who is online
help_challenge_basics = then: accept NAME, decline NAME, cancel
help_watch = follow a game; live lists them
help_top = leaderboards, your games, today's puzzles
help_name_say_quit = rename yourself, talk, leave
help_json = from here on, answer in JSON Lines
help_interactive = JSON for a program that draws screens
help_once = a move that is safe to send again
help_more = more commands
help_people = Playing with people:
help_challenge = also: a clock like 3+2, rated, first, second
help_accept = answer a challenge, a draw offer or a takeback
help_slow_games = slow games (days=3): list them; open the next
help_point = on a shared board (coop): show your cursor
help_continue = finish your board when a race is over
help_club = Tables, tournaments and friends. Others come in with join CODE. A new tournament takes the options of a challenge, and name="A NAME", start=MINUTES (or 18:30 in UTC), minutes=N, private and bots. A league can have slow games.
help_table = open or show your table; list tables
help_table_game = as its host: choose a game and start it
help_table_more = play again; end the game; go; send away
help_tournament_new = in 5 minutes, for 30
help_tournament = take part; see the standings
help_tournament_host = as its host
help_tournaments = list them
help_follow = keep a list of friends
help_friends = who is on; their best results
help_tell = write to one player, online or not
help_seek = wait for anyone; list seeks; join any
help_invite = play by a code; races take players=N
help_start = start your race early; withdraw your offers
help_draw = offer or accept a draw, or a takeback
help_abort = claim ends a game that the opponent has left
help_rematch = play again; go back to the lobby
help_say = to the match, or else to the lobby
help_block = stop a player's chat and challenges
help_profile = history takes page=N
help_study = Learning from the solvers:
help_hint = again for the reason, and again for the move
help_solvers = list this game's solvers; watch one on this board
help_step = go on watching it
help_replay = step through a finished game
help_review = the moves that decided it
help_account = Your account:
help_name = rename yourself
help_set = theme, ascii, mouse, bell and language
help_link = get a code here, and give it from another key; a guest's code keeps that guest
help_recovery = a code to keep for the day you lose your key
help_keys = list and remove keys
help_delete = delete your account
help_admin = For operators. A target is a name, an address or a range; a time is like 2h.
help_admin_who = who is online, and from where
help_kick = end their connections
help_mute = no talk and no renaming; unmute TARGET
help_ban = kick and keep out; unban TARGET
help_list = the bans and mutes in force
help_rename = change a player's name
help_announce = tell everyone who is online
how_to_accept = Answer: accept { $host }, or decline { $host }
help_training = lessons, problems, a race; see help study
help_learn = list the lessons; open one
help_practice = problems at your level
help_next = the next problem, lesson or ghost
help_ghost = race a recorded solve, or computer=LEVEL
help_stats = levels you have beaten; your numbers
help_share = a few lines about your daily, to paste
help_retry = play on from where it went wrong
how_to_learn = To open one: learn ID
themes_are = Themes: { $themes }
beaten = beaten: { $beaten }
beaten_none = none beaten
how_to_retry = To play on from where it went wrong: retry
meanwhile_type = Meanwhile: { $command }.
what_next_problem = For another: next
what_next_daily = Next: share, replay, or play another game.
lesson_for_hint = For the lesson: learn { $id }.

## Keys on screen

space_bar = Space
shift_arrow = Shift+arrow
key_language = change the language
key_help = help
key_accept = accept
key_decline = decline
key_start = start
key_cancel = cancel
key_leave = leave
key_close = close
key_yes = yes
key_no = no
key_send = send
key_choose = choose
key_do_it = do it
key_scroll = scroll
key_search = search
key_game = game
key_change = change
key_open = open
key_back = back
key_menu = menu
key_lists = lists
key_challenge = challenge
key_talk = talk
key_quick_match = quick match
key_quit = quit
key_step = step
key_ten_moves = ten moves
key_start_and_end = start and end
key_next_mistake = next mistake
key_next_racer = next racer
key_pause = pause
key_play = play
key_speed = speed
key_continue = continue
key_option = option
key_seek = wait for a game
key_invite = invite
key_move = move
key_place = place
key_flag = flag
key_open_cell = open
key_numbers = numbers
key_numbers_about = show each stone's move number
key_new_board = new
key_new_board_about = a new board at once, as F2 does
key_corner_about = corner marks, or back to answers
key_colour_about = colours, or back to answers
key_next_mode = the next of answers, centre marks, corner marks and colours
key_select_about = select several cells, as dragging does
key_pick_about = add the cell to the selection, or take it out; Esc clears
key_odds = odds
key_walk = walk
key_run = run
key_digit = digit
key_blank = blank
key_play_it = play it
key_mark = mark
key_write = write
key_erase = erase
key_pen = pen
key_pencil = pencil
key_candidates = candidates
key_claim = claim the game
key_more = more
key_hint = hint
key_rematch = rematch
key_play_again = play again
key_review = review
key_replay = replay
key_undo = undo
key_redo = redo
key_watch_solver = watch a solver
key_lobby = lobby
key_menu_digits = choose from the menu
key_lists_about = go between the menu and the lists
key_challenge_about = challenge a player who is online
key_talk_about = talk to everyone in the lobby
key_quick_match_about = play whoever is waiting, or wait for the chosen game
key_find = find a player
key_code = enter a code: an invitation, a table, a tournament, a guest or a key
key_continue_about = go on with your saved game
key_flag_about = put a flag on a mine, or take it off
key_chord = chord: open around a number that has its flags
key_mines_mouse = left opens or chords, right flags, middle chords
key_odds_about = show the chance of a mine in each cell, which is help
key_run_that_way = run that way to the next junction
key_maze_mouse = click a cell to walk there, or towards it
key_pencil_about = centre marks, or back to answers
key_candidates_about = mark every digit that each cell can still take
key_hint_about = a hint: where to look, then why, then the move
key_menu_about = the menu: resign, a new game, settings and more
keys_everywhere = WASD and hjkl move like the arrows. Ctrl-L redraws, Ctrl-C leaves.
key_read_on = read on
key_training = lessons, practice, a ghost race, the computer
key_ghost_meanwhile = race a ghost
key_computer_meanwhile = play computer
key_try_it = try it
key_lesson = lesson
key_next_lesson = next lesson
key_next_problem = next
key_share = share
key_retry = retry
key_retry_about = play on from where it went wrong
key_retry_here = retry here
key_race_this = race this
key_next_due = next game
key_play_on = play on
key_other_boards = other boards
key_friends = friends
key_everybody = everybody
key_club = tables, tournaments, friends
key_create = create
key_join = take part
key_start_now = start now
key_choose_game = choose a game
key_choose_player = choose a player
key_to_the_game = to the game
key_to_the_table = to the table
key_standings = standings
key_keep_seat = the lobby; you keep your seat
key_tournament_menu = invite, withdraw, export
key_your_move = your move
key_next_due_about = the next slow game in which it is your move

## The lobby and its pages

window_too_small = gridhall needs at least { $width }x{ $height }.
first_of = 1 of { $n }
are_you_sure = Are you sure?
help_title = Help
find = Find
about_lobby = Choose a game by its digit, or pick a puzzle or a player below. Every move is saved as you play.
new_puzzles_in = One attempt each. New puzzles in { $hours } h { $minutes } min.
link_in_settings = Link keys in Settings.
started_see_lobby = Your game with { $opponents } has started: see the lobby.
running_solver = Running { $solver }…
looking_for_hint = Looking for a hint…
key_linked = Key linked
link_instructions = Run this where the other key is. It works once, within ten minutes.
link_another_key = Link another key
recovery_instructions = Keep this safe. If you lose your key, connect with a new one and enter it. It works once, and replaces any earlier code.
recovery_code = Recovery code
invitation_instructions = Send your friend this command. It opens { $proposal } with you, and needs no sign-up.
invites_you = { $host } invites you to { $proposal }
or_in_a_browser = Or in a browser: { $link }
invite_a_friend = Invite a friend
invite_a_friend_to = Invite a friend to
say = Say
daily_puzzles = Daily puzzles
leaderboards = Leaderboards
settings = Settings
your_profile = Your profile
exit = Exit
heading_online = ONLINE
heading_seeks = WAITING FOR A GAME
heading_your_games = YOUR GAMES
heading_dailies = TODAY'S PUZZLES
heading_saved = SAVED GAMES
streak_of = ★{ $days }
figure = { $label } { $value }
heading_live = LIVE
heading_play = PLAY
heading_talk = TALK
nobody_has_spoken = Nobody has spoken yet. Press t to talk.
play_the_computer = Play the computer
friend_gets_in = A friend gets in with:
nobody_else_here = Nobody else is here just now.
and_more = and { $more } more
keep_guest_code = You are a guest. To come back to your games, keep this code: { $code }
link_there = Link this key to it under Settings there.
about_guest = You are a guest: the code { $code } brings you back to your games. An SSH key gives you an account.
about_dailies = One of each a day, the same for everyone, changing at midnight UTC. You have one attempt; it is ranked unless you take help.
about_leaderboards = Ratings come from rated games, once they have settled. Times come from standard boards played without help. Bots have tables of their own.
about_profile = Ratings, best times and finished games. A ? marks a rating that is still provisional. Open a game to step through it.
players = Players
about_players = Everyone online. Type the start of a name to find it.
about_settings = Settings follow your account to every device. Those left on auto follow the terminal that you connect from.
heading_keys = KEYS
heading_blocked = BLOCKED
heading_today = TODAY, { $today }
guests_keep_no_streak = Guests play unranked. Connect with an SSH key to keep a streak.
be_first_in_puzzle = Win without help, at one of the named levels, to be the first.
be_first_in_duel = For a rated game, challenge somebody and choose a clock.
heading_ratings = RATINGS
heading_best_times = BEST TIMES
heading_streaks = DAILY STREAKS
heading_games = GAMES
older_games = Older games
challenge = Challenge
watch = Watch
profile = Profile
unblock = Unblock
block = Block
heading_count_online = { $online } ONLINE
nobody_by_that_name = Nobody else by that name.
next_page = Next page
enter_a_code = Enter a code
which_codes = The code of an invitation, a table or a tournament; a guest's code; or a link or recovery code.
heading_display = DISPLAY
heading_account = ACCOUNT
name = Name
rename = Rename
name_rules = Up to 16 letters and digits, with - or _.
enter_a_code_about = to resume as a guest, link this key or recover
your_guest_code = You are a guest. Your code to come back with is { $code }.
key_gives_account = Connect with an SSH key to have an account, ratings and records. Then Settings takes that code, and keeps all this.
link_about = to play from a second device
recovery_about = for the day you lose your key
confirm_recovery = Make a new recovery code? Any earlier one stops working.
delete_warning = This cannot be undone. To go on, type your name, { $name }.
delete_account = Delete account
delete_about = with its ratings and records
confirm_remove_key = Remove this key from your account?
key_added = added { $day }
enter_unblocks = Enter unblocks
lessons = Lessons
lesson = Lesson
practice = Practice
race_a_ghost = Race a ghost
beat_the_computer = Beat the computer
race_this_ghost = Race this player's ghost
ghost_any = At your level
ghost_any_about = a recorded solve, or else the computer
heading_at_your_level = PROBLEMS AT YOUR LEVEL
heading_one_theme = { $game }: one theme
about_lessons = Each lesson has a few sentences, an example, and three positions for you to solve.
about_lesson = Read the lesson and look at the marked cells. Then solve three positions yourself.
about_practice = Problems never run out, and follow your rating in each game. A theme that you miss comes back soon.
about_problem = Any right step is accepted. With a hint, a problem earns no rating.
your_rating = Rating
press_for_lesson = t opens the lesson: { $title }
share_title = Share
share_copied = Copied, if your terminal allows it. If not, select it here.
share_results = Share your results
keep_guest = Keep a guest's games
keep_guest_about = make them this key's account
keep_guest_prompt = Type the guest's code. This key then leads to that guest's games and progress. If this account has games too, you get a recovery code for it.

## Setting up a game

custom = custom
continue_saved = continue { $variant }, { $standing }
field_game = Game
computer_about = Practice, with hints and undo.
anyone = anyone
anyone_about = Wait in the lobby for an opponent.
a_friend = a friend
friend_about = Get a command to send them.
alone = alone
alone_about = With hints, undo and records.
race_anyone = race anyone
race_anyone_about = Wait in the lobby for others.
field_play = Play
level_about = It { $summary }.
first = first
second = second
you_are_x = You make the first move.
you_are_o = The computer makes the first move.
field_computer = Computer
field_seat = You move
clock_about = Minutes each, and seconds added per move.
limit_about = When time is up, whoever has come furthest wins.
limit_minutes = { $minutes } min
field_clock = Clock
field_limit = Limit
untimed = none
untimed_about = Take as long as you like.
casual_about = Nothing is at stake.
rated_about = Moves your rating. For standard boards only.
field_stakes = Stakes
racers_about = You can also start before everyone has come.
field_racers = Racers
challenge_title = Challenge { $rival }
type_a_number = Type a number from { $least } up.

## At a board

mode_digit = digit
mode_centre = centre
mode_corner = corner
mode_colour = colour
stones_legend = A point is named by its column's letter and its row, counted from the bottom, as in h8.
confirm_move = Once more to play it.
real_time = real time
confirm_resign = { $give_up }? The game counts as lost.
page_of_hint = Hint { $page }/{ $pages }.
here_safe = Here: safe.
here_mine = Here: a mine.
here_chance = Here: { $chance }.
odds_legend = Chance of a mine: ✓ marks a safe cell, and M a mine.
race_title = { $title } race
help_is_unranked = Help from a solver makes a game unranked.
this_is_match = This is match { $id }.
starting_in = Starting in { $seconds }
first_move_within = { $seconds } s for the first move.
about_solver = The solver ran on your board, and this plays its work back slowly.
about_solver_scores = Each cell shows how the solver rates a move there, from -9 to +9, or W if it wins and L if it loses.
about_solver_time = Time is what the whole search took at full speed. Your game is not changed.
milliseconds = { $ms } ms
resign = Resign
give_up = Give up
bell_off = Turn the bell off
bell_on = Turn the bell on
makes_unranked = makes this game unranked
offer_draw = Offer a draw
ask_takeback = Ask for a takeback
new_game = New game
replaces_this_game = in place of this one
daily_stays_saved = the daily stays saved
other_options = Other options
watch_a_solver = Watch a solver
abort = Abort
no_result = no result
menu = Menu
type_or_paste = Type or paste your puzzle, then press Enter.
confirm_leave = Leave the game? It goes on without you, and after a minute it can be claimed.
waiting_for_answer = Waiting for an answer to your offer.
press_to_claim = Press g to claim the game.
claim_in = You can claim the game in { $seconds } s.
replay_title = { $title }, replay
about_review = Step through the game. The review marks a move that threw away a win or a draw with !, and shows a better one.
about_replay = The game plays as it went, with long waits cut to five seconds. Click the bar to seek.
played = Played
move = Move
ply_of = { $ply } of { $moves }
review_found = The review found { $mistakes }.
reviewing = Reviewing…
watching_solver = Watching { $solver }
step = Step
nodes = Nodes
speed = Speed
per_second = { $n }/s
mines_legend = 3BV is the fewest clicks that would have done it without flags, and ZiNi about the fewest with them; efficiency is 3BV over your clicks. Paste a board of * and . to play it.
inarow_legend = A move is written as its row and then its column.
sudoku_legend = In a hint, r2c5 is row 2, column 5, -3 in a cell rules a 3 out there, and a chain goes from a to b to c.
error_way_forks = The way forks here: take a step first.
left_to_place = left to place

