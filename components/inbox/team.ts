import { createContext, use } from "react";

export type Member = { id: string; name: string };
export type Team = { me: string; isAdmin: boolean; members: Member[]; origins: string[] };

export const TeamContext = createContext<Team>({ me: "", isAdmin: false, members: [], origins: [] });

export const useTeam = () => use(TeamContext);
