/* The commands of floodbench-tools. argv[0] is the command's name; each returns the exit status. */
#ifndef FLOODBENCH_CLI_COMMANDS_H
#define FLOODBENCH_CLI_COMMANDS_H

int check_command(int argc, char **argv);
int gen_command(int argc, char **argv);
int list_command(int argc, char **argv);

#endif
